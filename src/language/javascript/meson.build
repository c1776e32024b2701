sources += files('javascript.c')
assets += files(
  'check-syntax.cjs',
  'rules/operators.yml',
  'rules/spans.yml',
  'typescript-rules/spans.yml',
)
