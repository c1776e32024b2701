sources += files('assets.c', 'base.c', 'digest.c', 'files.c', 'json.c', 'text.c')
