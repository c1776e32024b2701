sources += files('javascript.c', 'native.c', 'rust.c', 'whole_command.c')
assets += files('events.cjs', 'guard.cjs', 'listener.cjs', 'rustc-lenient.sh', 'watch.cjs')
