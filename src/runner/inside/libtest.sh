#!/bin/sh
# Runs a Rust test program with libtest's JSON unlocked, after a line that says which it is.
printf '{ "type": "program", "path": "%s" }\n' "$1"
RUSTC_BOOTSTRAP=1 exec "$@"
