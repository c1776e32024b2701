/* meson test. A unit is a test's name. */
#include "base/json.h"
#include "base/text.h"
#include "runner/adapters.h"
#include "runner/adapters/native.h"
#include "runner/formats/testlog.h"
#include "runner/shelf.h"

enum {
    EXIT_SKIP = 77
};

static bool claims(const char *folder)
{
    return native_is_project(folder, "meson.build");
}

static bool survey(Suite *suite, G_GNUC_UNUSED GError **error)
{
    native_note_version(suite, "meson");
    return true;
}

static Json *introspect(const Site *site, const char *what)
{
    g_autofree char *path =
        g_strdup_printf("%s/build/meson-info/intro-%s.json", site->folder, what);
    return json_read(path, REPORT_LIMIT, NULL);
}

static char *goals_key(const char *unit)
{
    return g_strconcat("//goals/", unit, NULL);
}

static bool is_needed(const Json *test, const Json *target)
{
    JSON_FOR_EACH (id, json_get(test, "depends"))
        if (json_says(target, "id", json_string(id, NULL)))
            return true;
    return false;
}

static void note_needs(Site *site, const Json *test, const Json *targets, GPtrArray *goals)
{
    g_autofree char *build = native_build_folder(site);
    const char *program = json_string(json_first(json_get(test, "cmd")), NULL);
    JSON_FOR_EACH (word, json_get(test, "cmd"))
        if (path_below(site->top, json_string(word, NULL)) &&
            g_file_test(json_string(word, NULL), G_FILE_TEST_IS_REGULAR))
            site_add_test_source(site, json_string(word, NULL));
    JSON_FOR_EACH (target, targets) {
        const char *file = json_string(json_first(json_get(target, "filename")), NULL);
        if (is_needed(test, target) || g_str_equal(file, program))
            strings_add(goals, path_below(build, file), NULL);
        if (g_str_equal(file, program))
            JSON_FOR_EACH (group, json_get(target, "target_sources"))
                JSON_FOR_EACH (source, json_get(group, "sources"))
                    site_add_test_source(site, json_string(source, NULL));
    }
}

static bool note_unit(Site *site, const char *unit, const Json *tests, const Json *targets)
{
    g_autofree char *key = goals_key(unit);
    GPtrArray *goals = site_new_notes(site, key);
    g_autoptr(GPtrArray) names = strings_new();
    JSON_FOR_EACH (test, tests) {
        strings_add_once(names, json_string(test, "name"));
        if (json_says(test, "name", unit))
            note_needs(site, test, targets, goals);
    }
    g_autofree char *all = strings_join(names, ", ");
    if (!strings_have(names, unit))
        site->results->build_error = g_strdup_printf(
            "meson has no test named `%s`; `tests` takes names from: %s", unit, all);
    return !site->results->build_error;
}

static bool is_sanitized(const Json *target)
{
    JSON_FOR_EACH (group, json_get(target, "target_sources"))
        JSON_FOR_EACH (flag, json_get(group, "parameters"))
            if (g_str_has_prefix(json_string(flag, NULL), "-fsanitize="))
                return true;
    return false;
}

/* What `meson test` adds to a test, and tells no other program. */
static const char *find_obstacle(const Site *site, const Json *targets)
{
    JSON_FOR_EACH (target, targets)
        if (is_sanitized(target))
            return "only meson knows the options that it gives to sanitizers";
    g_autoptr(Json) files = introspect(site, "buildsystem_files");
    JSON_FOR_EACH (file, files)
        if (native_file_matches(json_string(file, NULL), "\\bis_default\\s*:"))
            return "only meson can apply the project's default test setup";
    return NULL;
}

static bool configure(Site *site)
{
    native_silence_warnings(site);
    site_setenv(site, "CMOCKA_MESSAGE_OUTPUT", "TAP");
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, "meson", "setup", "-Dwerror=false", NULL);
    site_add_definitions(site, argv);
    g_ptr_array_add(argv, native_build_folder(site));
    if (!site_build(site, argv, (Command){0}))
        return false;
    g_autoptr(Json) tests = introspect(site, "tests");
    g_autoptr(Json) targets = introspect(site, "targets");
    site->obstacle = find_obstacle(site, targets);
    if (site->suite->scope && !site->suite->units->len)
        JSON_FOR_EACH (test, tests)
            strings_add_once(site->suite->units, json_string(test, "name"));
    FOR_EACH (char, unit, site->suite->units)
        if (!note_unit(site, unit, tests, targets))
            return false;
    return true;
}

/* Always for every listed test, since one may run what another builds without saying so. */
static bool build(Site *site, G_GNUC_UNUSED const GPtrArray *units)
{
    g_autofree char *folder = native_build_folder(site);
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, "ninja", "-C", folder, NULL);
    bool everything = false;
    FOR_EACH (char, unit, site->suite->units) {
        g_autofree char *key = goals_key(unit);
        const GPtrArray *goals = g_hash_table_lookup(site->notes, key);
        strings_extend(argv, strings_vector(goals));
        /* A script that declares nothing may run anything that the project builds. */
        everything |= !goals->len;
    }
    strings_add(argv, everything ? "all" : NULL, NULL);
    if (!site_build(site, argv, (Command){0}))
        return false;
    g_autoptr(Json) targets = shelf_is_stocked(site->shelf) ? NULL : introspect(site, "targets");
    JSON_FOR_EACH (target, targets)
        if (!json_says(target, "type", "static library"))
            JSON_FOR_EACH (file, json_get(target, "filename"))
                site_add_product(site, json_string(file, NULL));
    return true;
}

static bool selects_nothing(Site *site, const Selection *selection)
{
    bool nothing = selection->tests && !selection->tests->len;
    site->results->began |= nothing;
    return nothing;
}

/* meson adds the name of a setup or a wrapper to that of its log. */
static GBytes *read_log(Site *site, const char *folder)
{
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder);
    FOR_EACH (char, name, names) {
        g_autofree char *path = path_join(folder, name);
        if (g_str_has_suffix(name, ".json"))
            return site_read(site, path);
    }
    return NULL;
}

static void run(Site *site, const Selection *selection)
{
    if (selects_nothing(site, selection))
        return;
    g_autofree char *folder = native_build_folder(site);
    g_autofree char *logs = path_join(folder, "meson-logs");
    g_autoptr(GPtrArray) argv = site_launcher(site, WORDS("meson", "test"));
    strings_add(argv, "-C", folder, "--no-rebuild", "--print-errorlogs", NULL);
    site_add_args(site, argv);
    strings_extend(argv, strings_vector(selection->units));
    tree_remove(AT_FDCWD, logs);
    mkdir(logs, S_IRWXU);
    site_test(site, argv, (Command){.gentle = true});
    g_autoptr(GBytes) lines = read_log(site, logs);
    g_autoptr(GError) error = NULL;
    if (lines && !testlog_parse(lines, selection->units, site->results, &error))
        site_reject_report(site, &error);
}

static void run_program(Site *site, const char *unit, const Json *test)
{
    g_autoptr(GPtrArray) argv = json_strings(test, "cmd");
    g_autoptr(GPtrArray) env = strings_new();
    /* meson sets this, and it turns the use of freed memory into a failure. */
    strings_add(env, "MALLOC_PERTURB_=165", NULL);
    JSON_FOR_EACH (value, json_get(test, "env"))
        strings_add_printf(env, "%s=%s", json_key(value), json_string(value, NULL));
    g_autofree char *build = native_build_folder(site);
    const char *folder = json_text(test, "workdir");
    Ending ending = site_test(site, argv,
                              (Command){.folder = folder ? folder : build,
                                        .env = (const char *const *)env->pdata,
                                        .split = true});
    g_autoptr(GBytes) output = site_read(site, site->stdout_path);
    g_autofree char *errors = ending_is_success(ending) ? NULL : site_error_line(site);
    bool skipped = ending.kind == END_EXITED && ending.code == EXIT_SKIP;
    double allowed = json_number(test, "timeout");
    bool late = allowed > 0 && ending.seconds > allowed;
    Outcome outcome = {
        .status = late                        ? TEST_FAILED
                  : ending_was_forced(ending) ? TEST_UNFINISHED
                  : ending_is_success(ending) ? TEST_PASSED
                  : skipped                   ? TEST_SKIPPED
                                              : TEST_FAILED,
        .output = output,
        .errors = errors ? errors : "",
        .seconds = ending.seconds,
    };
    if (output)
        testlog_add(site->results, unit, &outcome);
}

static void run_built(Site *site, const char *unit, const Selection *selection)
{
    g_autoptr(Json) tests = selects_nothing(site, selection) ? NULL : introspect(site, "tests");
    JSON_FOR_EACH (test, tests)
        if (json_says(test, "name", unit))
            run_program(site, unit, test);
}

const Runner meson_runner = {
    .name = "meson",
    .units = UNITS_ARE_NAMES,
    .manifests = WORDS("meson.build"),
    .must_claim = true,
    .claims = claims,
    .suffixes = native_suffixes,
    .takes_definitions = true,
    .survey = survey,
    .configure = configure,
    .build = build,
    .run = run,
    .run_built = run_built,
};
