sources += files('history.c', 'layout.c', 'repo.c')
