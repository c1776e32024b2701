about: A record can be checked, resumed, merged and shown.
tests: [records]
args: [-Dbuildtype=plain]
mutants:
  # Replay
  - id: verdict-unchecked
    file: src/report/comparison.c
    find: 'then->verdict != now->verdict'
    replace: 'false'
    why: An edited verdict is caught.
  - id: hash-unchecked
    file: src/cli/replay.c
    find: '!g_str_equal(source->digest.hex, file->sha256)'
    replace: 'false'
    why: The recorded hashes are checked.
  - id: dirty-replayed
    file: src/cli/replay.c
    find: 'recorded->dirty || '
    replace: ''
    why: A dirty round cannot be replayed.
  - id: status-unchecked
    file: src/record/record.c
    find: 'record->status == status_due(record) ||'
    replace: 'true ||'
    why: A status follows from its verdicts.

  # Resume and shards
  - id: resumes-any-tree
    file: src/record/store.c
    find: 'g_strcmp0(earlier->tree, record->tree) == 0'
    replace: 'true'
    why: No verdict is carried over an edit.
  - id: never-pruned
    file: src/record/store.c
    find: 'i = ROUNDS_KEPT - 1'
    replace: 'i = earlier->len'
    why: Old rounds are removed.
  - id: foreign-shard
    file: src/record/merge.c
    find: '!g_str_equal(identify(shard).hex, identity.hex)'
    replace: 'false'
    why: A shard of another round is refused.
  - id: shard-twice
    file: src/record/merge.c
    find: 'if (twin)'
    replace: 'if (false)'
    why: So is a repeated one.
  - id: void-shard
    file: src/record/merge.c
    find: 'if (shard->problem || shard->status == STATUS_INCOMPLETE)'
    replace: 'if (false)'
    why: So is a void one.

  # Text stays text
  - id: html-markup
    file: src/report/html.c
    find: 'text_replace(json, "<",'
    replace: 'text_replace(json, "",'
    why: Source text cannot end the script that holds it.
  - id: markdown-fence
    file: src/report/markdown.c
    find: 'longest + 1'
    replace: '3'
    why: Or the fence.
  - id: workflow-command
    file: src/cli/console.c
    find: 'bool risky = in_github_actions()'
    replace: 'bool risky = false'
    why: Or pass for a workflow command.

  - id: control
    control: true
    file: src/record/merge.c
    find: 'wherever they ran'
    replace: 'wherever each ran'
    why: A reworded comment must survive.
