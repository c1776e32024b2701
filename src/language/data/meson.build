sources += files('data.c')
