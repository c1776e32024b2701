sources += files('python.c')
assets += files('check_syntax.py', 'rules/operators.yml', 'rules/spans.yml')
