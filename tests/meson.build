cmocka = dependency('cmocka', include_type: 'system')
fixtures = '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures')
unit = static_library('unit', 'unit/unit.c', dependencies: [core, cmocka])
tap = {'CMOCKA_MESSAGE_OUTPUT': 'TAP'}

foreach name : [
  'anchor',
  'choice',
  'outcome',
  'planting',
  'reading',
  'reports',
  'schedule',
  'spec',
  'status',
  'verdict',
]
  program = executable(
    name,
    'unit' / name + '.c',
    c_args: fixtures,
    link_with: unit,
    dependencies: [core, cmocka],
  )
  test(name, program, suite: ['unit', 'quick'], protocol: 'tap', env: tap)
endforeach

# These run the real binary, with real runners, on copies of the fixtures. The slowest come first.
slow = [
  'situations',
  'verdicts',
  'machines',
  'lasting_worker',
  'executors',
  'set_up',
  'allow_lists',
  'accounting',
  'evidence',
  'fork_server',
  'authoring',
  'javascript',
  'meson',
  'cargo',
  'pytest',
  'go',
  'packages',
  'gate',
  'scope',
  'config',
  'releases',
]
quick = [
  'operators',
  'probes',
  'doubt',
  'records',
  'workspace',
  'round',
  'refusals',
  'commands',
  'layout',
]
foreach name : slow + quick
  test(
    name,
    find_program('/usr/bin/python3'),
    args: [files('e2e/run.py'), files('e2e/test_@0@.py'.format(name))],
    env: {'MUTATE': mutate.full_path()},
    depends: mutate,
    suite: name in quick ? ['e2e', 'quick'] : 'e2e',
    protocol: 'tap',
    timeout: 3000,
  )
endforeach
