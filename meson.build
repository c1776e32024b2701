project(
  'mutate',
  'c',
  version: '0.2.0',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

libraries = [cc.find_library('m')]
foreach name : ['glib-2.0', 'yaml-0.1', 'libcjson', 'libcrypto', 'libgit2', 'expat']
  libraries += dependency(name, include_type: 'system')
endforeach
python = find_program('python3')

subdir('src')
if get_option('tests')
  subdir('tests')
endif
if get_option('fuzz')
  subdir('tests/fuzz')
endif

datadir = get_option('datadir')
install_man('data/mutate.1')
install_data('data/mutate.bash', install_dir: datadir / 'bash-completion/completions', rename: 'mutate')
install_data('data/_mutate', install_dir: datadir / 'zsh/vendor-completions')
install_data('data/mutate.fish', install_dir: datadir / 'fish/vendor_completions.d')
install_data('README.md', 'CHANGELOG.md', install_dir: datadir / 'doc/mutate')
install_subdir('docs', install_dir: datadir / 'doc/mutate')
install_subdir('schemas', install_dir: datadir / 'mutate')
