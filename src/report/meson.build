sources += files(
  'annotations.c',
  'comparison.c',
  'elements.c',
  'html.c',
  'junit.c',
  'markdown.c',
  'omissions.c',
  'report.c',
  'sarif.c',
  'text.c',
  'wording.c',
)
assets += files('page/page.css', 'page/page.html', 'page/page.js')
