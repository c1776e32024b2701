sources += files('junit.c')
