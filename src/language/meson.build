languages = ['javascript', 'python', 'rust', 'c', 'go', 'shell', 'data', 'other']

sources += files('edits.c', 'language.c', 'match.c', 'paths.c', 'probes.c', 'probing.c')
foreach name : languages
  subdir(name)
endforeach
configure_file(
  input: 'list.h.in',
  output: 'list.h',
  configuration: {'LIST': 'APPLY(' + ') APPLY('.join(languages) + ')'},
)
