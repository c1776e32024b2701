sources += files('python.c')
assets += files(
  'check_syntax.py',
  'module_state.py',
  'place_probes.py',
  'prelude.py',
  'rules/operators.yml',
  'rules/spans.yml',
)
