sources += files('python.c')
assets += files('rules/operators.yml', 'rules/spans.yml')
