cmocka = dependency('cmocka', include_type: 'system')
fixtures = '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures')
unit = static_library('unit', 'unit/unit.c', dependencies: [core, cmocka])

foreach name : ['anchor', 'planting', 'reading', 'reports', 'spec', 'status', 'verdict']
  program = executable(
    name,
    'unit' / name + '.c',
    c_args: fixtures,
    link_with: unit,
    dependencies: [core, cmocka],
  )
  test(name, program, suite: 'unit', protocol: 'tap', env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
endforeach

# These run the real binary, with real runners, on copies of the fixtures.
foreach name : [
  'runners',
  'verdicts',
  'machines',
  'lasting_worker',
  'fork_server',
  'packages',
  'gate',
  'scope',
  'config',
  'operators',
  'authoring',
  'records',
  'workspace',
  'round',
  'refusals',
  'layout',
]
  test(
    name,
    find_program('/usr/bin/python3'),
    args: [files('e2e/run.py'), files('e2e/test_@0@.py'.format(name))],
    env: {'MUTATE': mutate.full_path()},
    depends: mutate,
    suite: 'e2e',
    protocol: 'tap',
    timeout: 3000,
  )
endforeach
