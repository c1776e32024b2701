sources += files('c.c')
assets += files('rules/operators.yml', 'rules/spans.yml')
