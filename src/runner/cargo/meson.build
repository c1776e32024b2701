sources += files('cargo.c')
assets += files('libtest.sh', 'note-environment.sh')
