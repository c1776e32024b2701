sources += files('go.c')
