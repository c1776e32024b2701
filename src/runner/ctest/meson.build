sources += files('ctest.c')
