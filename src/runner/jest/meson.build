sources += files('jest.c')
assets += files(
  'finder.cjs',
  'follow.cjs',
  'no-type-check.cjs',
  'preload.cjs',
  'reporter.cjs',
  'runtime.cjs',
  'scripts.cjs',
  'server.cjs',
)
