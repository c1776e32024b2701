#include "runner/common/native.h"

#include "runner/kept_build.h"

bool native_file_matches(const char *path, const char *pattern)
{
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) &&
           g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW,
                                0);
}

bool native_is_project(const char *folder, const char *build_file)
{
    g_autofree char *path = path_join(folder, build_file);
    return native_file_matches(path, "^\\s*project\\s*\\(");
}

char *native_build_folder(const Harness *harness)
{
    return path_join(harness->folder, "build");
}

void native_silence_warnings(Harness *harness)
{
    for (const char *const *name = WORDS("CFLAGS", "CXXFLAGS"); *name; name++) {
        g_autofree char *flags = g_strjoin(" ", "-w", g_environ_getenv(harness->env, *name), NULL);
        harness_setenv(harness, *name, flags);
    }
}

void native_note_version(Suite *suite, const char *tool)
{
    g_autofree char *text = suite_ask(suite, WORDS(tool, "--version"), NULL);
    if (!text)
        return;
    text[strcspn(text, "\n")] = '\0';
    suite->version = g_strdup(strrchr(text, ' ') ? strrchr(text, ' ') + 1 : text);
}

bool cmake_await_configure(Harness *harness)
{
    native_silence_warnings(harness);
    g_autofree char *ninja = g_find_program_in_path("ninja");
    g_autofree char *build = native_build_folder(harness);
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, "cmake", "-S", ".", "-B", build, ninja ? "-GNinja" : NULL, NULL);
    harness_add_definitions(harness, argv);
    return harness_await_build(harness, argv, (Command){0});
}

static void add_programs(GPtrArray *paths, const char *folder)
{
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder);
    FOR_EACH (char, name, names) {
        g_autofree char *path = path_join(folder, name);
        struct stat status;
        if (lstat(path, &status) < 0 || g_str_equal(name, "CMakeFiles"))
            continue;
        if (S_ISDIR(status.st_mode))
            add_programs(paths, path);
        else if (S_ISREG(status.st_mode) && (status.st_mode & S_IXUSR) &&
                 !g_str_has_suffix(name, CLEAN_TWIN_SUFFIX))
            strings_add(paths, path, NULL);
    }
}

bool cmake_await_build(Harness *harness, G_GNUC_UNUSED const GPtrArray *units)
{
    g_autofree char *build = native_build_folder(harness);
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, "cmake", "--build", build, NULL);
    return harness_await_build(harness, argv, (Command){0});
}

void cmake_list_products(const Harness *harness, GPtrArray *paths)
{
    g_autofree char *build = native_build_folder(harness);
    add_programs(paths, build);
}
