sources += files('meson.c')
