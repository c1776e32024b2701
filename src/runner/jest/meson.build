sources += files('jest.c')
assets += files('reporter.cjs', 'server.cjs')
