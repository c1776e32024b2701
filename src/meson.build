version_header = configure_file(
  output: 'version.h',
  configuration: {'MUTATE_VERSION': '"@0@"'.format(meson.project_version())},
)

# Each part adds its C files, and the other files that are compiled into the binary.
sources = []
assets = files('cli/help.txt')
foreach part : [
  'base',
  'process',
  'spec',
  'language',
  'repo',
  'workspace',
  'generate',
  'runner',
  'verdict',
  'record',
  'round',
  'gate',
  'report',
]
  subdir(part)
endforeach

asset_table = custom_target(
  output: 'asset_table.c',
  input: assets,
  command: [python, files('../tools/embed.py'), '@OUTPUT@', meson.current_source_dir(), '@INPUT@'],
)
core = declare_dependency(
  link_with: static_library('core', sources, asset_table, dependencies: libraries),
  include_directories: '.',
  dependencies: libraries,
)

cli_sources = files(
  'cli/author.c',
  'cli/console.c',
  'cli/gate.c',
  'cli/main.c',
  'cli/merge.c',
  'cli/options.c',
  'cli/project.c',
  'cli/recover.c',
  'cli/replay.c',
  'cli/report.c',
  'cli/round.c',
  'cli/session.c',
)
mutate = executable('mutate', cli_sources, dependencies: core, install: true)
