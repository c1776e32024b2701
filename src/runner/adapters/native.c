#include "runner/adapters/native.h"

#include "runner/shelf.h"

const char *const native_suffixes[] = {".c",  ".h",   ".cc",  ".cpp", ".cxx",
                                       ".hh", ".hpp", ".hxx", NULL};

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

char *native_build_folder(const Site *site)
{
    return path_join(site->folder, "build");
}

void native_silence_warnings(Site *site)
{
    for (const char *const *name = WORDS("CFLAGS", "CXXFLAGS"); *name; name++) {
        g_autofree char *flags = g_strjoin(" ", "-w", g_environ_getenv(site->env, *name), NULL);
        site_setenv(site, *name, flags);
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

bool cmake_configure(Site *site)
{
    native_silence_warnings(site);
    g_autofree char *ninja = g_find_program_in_path("ninja");
    g_autofree char *build = native_build_folder(site);
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, "cmake", "-S", ".", "-B", build, ninja ? "-GNinja" : NULL, NULL);
    site_add_definitions(site, argv);
    return site_build(site, argv, (Command){0});
}

static void add_programs(Site *site, const char *folder)
{
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder);
    FOR_EACH (char, name, names) {
        g_autofree char *path = path_join(folder, name);
        struct stat status;
        if (lstat(path, &status) < 0 || g_str_equal(name, "CMakeFiles"))
            continue;
        if (S_ISDIR(status.st_mode))
            add_programs(site, path);
        else if (S_ISREG(status.st_mode) && (status.st_mode & S_IXUSR))
            site_add_product(site, path);
    }
}

bool cmake_build(Site *site, G_GNUC_UNUSED const GPtrArray *units)
{
    g_autofree char *build = native_build_folder(site);
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, "cmake", "--build", build, NULL);
    if (!site_build(site, argv, (Command){0}))
        return false;
    if (!shelf_is_stocked(site->shelf))
        add_programs(site, build);
    return true;
}
