sources += files('format.c', 'merge.c', 'record.c', 'scrub.c', 'shape.c', 'store.c')
