sources += files('vitest.c')
assets += files(
  'follow.cjs',
  'packages.mjs',
  'pool.mjs',
  'protocol.mjs',
  'reporter.mjs',
  'server.mjs',
  'set-up.mjs',
  'transforms.mjs',
  'worker.mjs',
)
