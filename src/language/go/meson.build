sources += files('go.c')
assets += files('rules/bodies.yml', 'rules/operators.yml', 'rules/spans.yml')
