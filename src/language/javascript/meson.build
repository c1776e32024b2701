sources += files('javascript.c')
assets += files(
  'check-syntax.cjs',
  'module-state.cjs',
  'place-probes.cjs',
  'prelude.cjs',
  'rules/operators.yml',
  'rules/spans.yml',
  'syntax-tree.cjs',
  'typescript-rules/spans.yml',
)
