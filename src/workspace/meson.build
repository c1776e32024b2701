sources += files(
  'copy.c',
  'home.c',
  'in_place.c',
  'journal.c',
  'mirror.c',
  'moves.c',
  'overlay.c',
  'redirect.c',
  'scratch.c',
  'watcher.c',
  'workspace.c',
)
