sources += files('mocha.c')
assets += files('reporter.cjs')
