#!/bin/sh
# Runs rustc so that `deny(warnings)` cannot make a sound mutant unviable. Debugging tables only
# slow down linking and panics.
exec "$@" --cap-lints=allow -Cdebuginfo=0 -Cstrip=debuginfo
