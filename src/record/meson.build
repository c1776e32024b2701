sources += files('format.c', 'merge.c', 'record.c', 'shape.c', 'store.c')
