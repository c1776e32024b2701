sources += files('commands.c', 'modules.c', 'rust.c')
assets += files('rules/bodies.yml', 'rules/operators.yml', 'rules/spans.yml')
