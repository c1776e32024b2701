sources += files('shell.c')
