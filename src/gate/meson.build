sources += files('committed.c', 'gate.c', 'lines.c', 'packages.c')
