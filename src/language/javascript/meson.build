sources += files('javascript.c')
assets += files('rules/operators.yml', 'rules/spans.yml', 'typescript-rules/spans.yml')
