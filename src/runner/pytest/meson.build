sources += files('pytest.c')
assets += files(
  'mutate_events.py',
  'mutate_guard.py',
  'mutate_imports.py',
  'mutate_probes.py',
  'mutate_pytest.py',
  'mutate_server.py',
  'mutate_swap.py',
)
