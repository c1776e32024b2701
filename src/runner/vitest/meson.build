sources += files('vitest.c')
assets += files('reporter.mjs', 'server.mjs', 'splicer.mjs', 'traces.mjs', 'worker.mjs')
