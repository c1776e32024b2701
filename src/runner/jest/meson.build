sources += files('jest.c')
assets += files('no-type-check.cjs', 'reporter.cjs', 'runtime.cjs', 'server.cjs')
