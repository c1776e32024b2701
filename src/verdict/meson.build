sources += files(
  'baseline.c',
  'control.c',
  'pace.c',
  'reach.c',
  'reading.c',
  'status.c',
  'terms.c',
  'verdict.c',
)
