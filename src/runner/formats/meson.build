sources += files('junit.c', 'tap.c', 'testlog.c')
