sources += files(
  'anchor.c',
  'document.c',
  'edit.c',
  'fields.c',
  'mutant.c',
  'problems.c',
  'source.c',
  'spec.c',
  'writer.c',
)
