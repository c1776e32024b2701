sources += files(
  'anchor.c',
  'document.c',
  'fields.c',
  'mutant.c',
  'problems.c',
  'source.c',
  'spec.c',
  'writer.c',
)
