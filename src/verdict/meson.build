sources += files(
  'baseline.c',
  'choice.c',
  'control.c',
  'coverage.c',
  'pace.c',
  'reach.c',
  'reading.c',
  'status.c',
  'terms.c',
  'verdict.c',
)
