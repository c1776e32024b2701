#!/bin/sh
# Runs a spec in four shards with GNU parallel, and merges them. Usage: shards.sh SPEC HOST,HOST
# Each host needs mutate, and the same commit at the same path. The host `:` is this machine.
rm -f .mutate/shard-*.json
seq 4 | parallel --sshlogin "$2" --jobs 1 --workdir . --return '.mutate/shard-{}.json' \
  mutate "$1" --shard '{}/4' --record '.mutate/shard-{}.json' >/dev/null
exec mutate merge .mutate/shard-*.json
