sources += files('mocha.c')
assets += files('reporter.cjs', 'server.cjs', 'spare.cjs')
