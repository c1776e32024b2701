runners = [
  'vitest',
  'jest',
  'mocha',
  'node',
  'pytest',
  'cargo',
  'nextest',
  'go',
  'meson',
  'ctest',
  'gtest',
  'junit',
  'tap',
]

sources += files(
  'command.c',
  'detect.c',
  'events.c',
  'executions.c',
  'harness.c',
  'kept_build.c',
  'prober.c',
  'results.c',
  'runner.c',
  'selection.c',
  'server.c',
  'suite.c',
  'syntax.c',
)
foreach name : runners + ['common', 'formats']
  subdir(name)
endforeach
configure_file(
  input: 'list.h.in',
  output: 'list.h',
  configuration: {'LIST': 'APPLY(' + ') APPLY('.join(runners) + ')'},
)
