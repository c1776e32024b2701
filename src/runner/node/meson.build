sources += files('node.c')
assets += files('follow.cjs', 'reporter.mjs', 'server.mjs')
