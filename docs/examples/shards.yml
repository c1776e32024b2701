name: mutate
on: pull_request
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the gate needs the merge base
      # Install mutate, ast-grep and your project's packages here.
      - name: Run one shard
        env:
          BASE: origin/${{ github.base_ref }}
          SHARD: ${{ matrix.shard }}
        # The merge gives the verdict, and refuses a shard that is void or missing.
        run: mutate gate --base "$BASE" --shard "$SHARD/4" --record "shard-$SHARD.json" || true
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      # Install mutate here.
      - run: mutate merge shard-*.json --record record.json
