sources += files('config.c', 'generate.c', 'import.c', 'patch.c', 'scan.c', 'scope.c')
