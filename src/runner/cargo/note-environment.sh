#!/bin/sh
# Stands in for a test program, and saves the environment that cargo gives it in a folder.
env -0 >"$1/${2##*/}.env"
