sources += files('gate.c', 'lines.c', 'packages.c')
