#!/bin/sh
# Runs rustc so that `deny(warnings)` cannot make a sound mutant unviable.
exec "$@" --cap-lints=allow
