/* meson test. A unit is a test's name. */
#include "base/json.h"
#include "base/text.h"
#include "language/list.h"
#include "runner/common/native.h"
#include "runner/formats/testlog.h"
#include "runner/kept_build.h"
#include "runner/list.h"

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

static Json *introspect(const Harness *harness, const char *what)
{
    g_autofree char *path =
        g_strdup_printf("%s/build/meson-info/intro-%s.json", harness->folder, what);
    return json_read(path, REPORT_LIMIT, NULL);
}

static bool is_needed(const Json *test, const Json *target)
{
    JSON_FOR_EACH (id, json_get(test, "depends"))
        if (json_says(target, "id", json_string(id, NULL)))
            return true;
    return false;
}

static void note_needs(Harness *harness, const Json *test, const Json *targets, GPtrArray *goals)
{
    g_autofree char *build = native_build_folder(harness);
    const char *program = json_string(json_first(json_get(test, "cmd")), NULL);
    JSON_FOR_EACH (word, json_get(test, "cmd"))
        if (path_below(harness->top, json_string(word, NULL)) &&
            g_file_test(json_string(word, NULL), G_FILE_TEST_IS_REGULAR))
            harness_add_test_source(harness, json_string(word, NULL));
    JSON_FOR_EACH (target, targets) {
        const char *file = json_string(json_first(json_get(target, "filename")), NULL);
        if (is_needed(test, target) || g_str_equal(file, program))
            strings_add(goals, path_below(build, file), NULL);
        if (g_str_equal(file, program))
            JSON_FOR_EACH (group, json_get(target, "target_sources"))
                JSON_FOR_EACH (source, json_get(group, "sources"))
                    harness_add_test_source(harness, json_string(source, NULL));
    }
}

static bool note_unit(Harness *harness, const char *unit, const Json *tests, const Json *targets)
{
    g_autoptr(GPtrArray) goals = strings_new();
    g_autoptr(GPtrArray) names = strings_new();
    JSON_FOR_EACH (test, tests) {
        strings_add_once(names, json_string(test, "name"));
        if (json_says(test, "name", unit))
            note_needs(harness, test, targets, goals);
    }
    /* A script that declares nothing may run anything that the project builds. */
    strings_add(goals, goals->len ? NULL : "all", NULL);
    FOR_EACH (char, goal, goals)
        strings_add_once(harness->state.data, goal);
    g_autofree char *all = strings_join(names, ", ");
    if (!strings_have(names, unit))
        harness->results->build_error = g_strdup_printf(
            "meson has no test named `%s`; `tests` takes names from: %s", unit, all);
    return !harness->results->build_error;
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
static const char *find_obstacle(const Harness *harness)
{
    g_autoptr(Json) targets = introspect(harness, "targets");
    JSON_FOR_EACH (target, targets)
        if (is_sanitized(target))
            return "only meson knows the options that it gives to sanitizers";
    g_autoptr(Json) files = introspect(harness, "buildsystem_files");
    JSON_FOR_EACH (file, files)
        if (native_file_matches(json_string(file, NULL), "\\bis_default\\s*:"))
            return "only meson can apply the project's default test setup";
    return NULL;
}

static bool await_configure(Harness *harness)
{
    native_silence_warnings(harness);
    harness_setenv(harness, "CMOCKA_MESSAGE_OUTPUT", "TAP");
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, "meson", "setup", "-Dwerror=false", NULL);
    harness_add_definitions(harness, argv);
    g_ptr_array_add(argv, native_build_folder(harness));
    if (!harness_await_build(harness, argv, (Command){0}))
        return false;
    g_autoptr(Json) tests = introspect(harness, "tests");
    g_autoptr(Json) targets = introspect(harness, "targets");
    /* The state is what ninja must build for the listed tests. */
    harness->state = (AdapterState){strings_new(), (GDestroyNotify)g_ptr_array_unref};
    if (harness->suite->search_folder && !harness->suite->units->len)
        JSON_FOR_EACH (test, tests)
            strings_add_once(harness->suite->units, json_string(test, "name"));
    FOR_EACH (char, unit, harness->suite->units)
        if (!note_unit(harness, unit, tests, targets))
            return false;
    return true;
}

/* Always for every listed test, since one may run what another builds without saying so. */
static bool await_build(Harness *harness, G_GNUC_UNUSED const GPtrArray *units)
{
    g_autofree char *folder = native_build_folder(harness);
    g_autoptr(GPtrArray) argv = strings_new();
    strings_add(argv, "ninja", "-C", folder, NULL);
    strings_extend(argv, strings_vector(harness->state.data));
    return harness_await_build(harness, argv, (Command){0});
}

static void list_products(const Harness *harness, GPtrArray *paths)
{
    g_autoptr(Json) targets = introspect(harness, "targets");
    JSON_FOR_EACH (target, targets)
        if (!json_says(target, "type", "static library"))
            JSON_FOR_EACH (file, json_get(target, "filename"))
                strings_add(paths, json_string(file, NULL), NULL);
}

static bool selects_nothing(const Selection *selection)
{
    return selection->tests && !selection->tests->len;
}

/* meson refuses a name that matches no test, but not a choice of suites that leaves none. */
static void exclude_every_suite(const Harness *harness, GPtrArray *argv)
{
    g_autoptr(Json) tests = introspect(harness, "tests");
    JSON_FOR_EACH (test, tests) {
        g_autofree char *option = g_strconcat(
            "--no-suite=", json_string(json_first(json_get(test, "suite")), NULL), NULL);
        strings_add_once(argv, option);
    }
}

/* meson adds the name of a setup or a wrapper to that of its log. */
static GBytes *read_log(Harness *harness, const char *folder)
{
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder);
    FOR_EACH (char, name, names) {
        g_autofree char *path = path_join(folder, name);
        if (g_str_has_suffix(name, ".json"))
            return harness_read(harness, path);
    }
    return NULL;
}

static void await_run(Harness *harness, const Selection *selection)
{
    g_autofree char *folder = native_build_folder(harness);
    g_autofree char *logs = path_join(folder, "meson-logs");
    g_autoptr(GPtrArray) argv = harness_launcher(harness, WORDS("meson", "test"));
    strings_add(argv, "-C", folder, "--no-rebuild", "--print-errorlogs", NULL);
    harness_add_args(harness, argv);
    if (selects_nothing(selection))
        exclude_every_suite(harness, argv);
    else
        strings_extend(argv, strings_vector(selection->units));
    tree_remove(AT_FDCWD, logs);
    mkdir(logs, S_IRWXU);
    Ending ending = harness_await_test(harness, argv, (Command){.gentle = true});
    harness->results->began |= selects_nothing(selection) && ending_is_success(ending);
    g_autoptr(GBytes) lines = read_log(harness, logs);
    g_autoptr(GError) error = NULL;
    if (lines && !testlog_parse(lines, selection->units, harness->results, &error))
        harness_reject_report(harness, &error);
}

static void await_run_program(Harness *harness, const char *unit, const Json *test)
{
    g_autoptr(GPtrArray) argv = json_strings(test, "cmd");
    g_autoptr(GPtrArray) env = strings_new();
    /* meson sets this, and it turns the use of freed memory into a failure. */
    strings_add(env, "MALLOC_PERTURB_=165", NULL);
    JSON_FOR_EACH (value, json_get(test, "env"))
        strings_add_printf(env, "%s=%s", json_key(value), json_string(value, NULL));
    g_autofree char *build = native_build_folder(harness);
    const char *folder = json_text(test, "workdir");
    Ending ending = harness_await_test(harness, argv,
                                       (Command){.folder = folder ? folder : build,
                                                 .env = (const char *const *)env->pdata,
                                                 .split = true});
    g_autoptr(GBytes) output = harness_read(harness, harness->stdout_path);
    g_autofree char *errors = ending_is_success(ending) ? NULL : harness_error_line(harness);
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
        testlog_add(harness->results, unit, &outcome);
}

static void await_run_built(Harness *harness, const char *unit, const Selection *selection)
{
    g_autoptr(Json) tests = selects_nothing(selection) ? NULL : introspect(harness, "tests");
    if (selects_nothing(selection))
        await_run(harness, selection);
    JSON_FOR_EACH (test, tests)
        if (json_says(test, "name", unit))
            await_run_program(harness, unit, test);
}

static const KeptBuildShortcut shortcut = {
    .shortcut = KEPT_BUILD_SHORTCUT,
    .list_products = list_products,
    .await_run_unit = await_run_built,
    .find_obstacle = find_obstacle,
};

const Runner meson_runner = {
    .name = "meson",
    .units = UNITS_ARE_NAMES,
    .manifests = WORDS("meson.build"),
    .must_claim = true,
    .claims = claims,
    .language = &c_language,
    .takes_definitions = true,
    .survey = survey,
    .await_configure = await_configure,
    .await_build = await_build,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
