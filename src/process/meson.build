sources += files('await.c', 'child.c', 'ending.c', 'family.c', 'loop.c', 'tool.c', 'warden.c')
