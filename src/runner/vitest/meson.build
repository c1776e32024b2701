sources += files('vitest.c')
assets += files(
  'pool.mjs',
  'protocol.mjs',
  'reporter.mjs',
  'server.mjs',
  'transforms.mjs',
  'worker.mjs',
)
