sources += files('node.c')
assets += files('reporter.mjs')
