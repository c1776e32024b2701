sources += files('tap.c')
