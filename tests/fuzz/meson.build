executable('readers', 'readers.c', dependencies: core, link_args: '-fsanitize=fuzzer')
