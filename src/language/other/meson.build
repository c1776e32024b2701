sources += files('other.c')
