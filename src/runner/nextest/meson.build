sources += files('nextest.c')
