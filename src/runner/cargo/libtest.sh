#!/bin/sh
# Runs a Rust test program with libtest's JSON unlocked, after a line that says which it is.
printf '{ "type": "program", "path": "%s" }\n' "$1"
# A panic's backtrace can take longer than the tests. Code that asks for one still gets it.
export RUST_LIB_BACKTRACE="${RUST_LIB_BACKTRACE:-${RUST_BACKTRACE:-0}}" RUST_BACKTRACE=0
RUSTC_BOOTSTRAP=1 exec "$@"
