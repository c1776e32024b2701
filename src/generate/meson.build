sources += files(
  'config.c',
  'exemption.c',
  'generate.c',
  'import.c',
  'legible.c',
  'patch.c',
  'scan.c',
  'scope.c',
  'spans.c',
  'standing.c',
  'tokens.c',
)
