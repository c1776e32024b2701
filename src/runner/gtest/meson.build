sources += files('gtest.c')
