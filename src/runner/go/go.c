/* go test. A unit is a package's folder. Go's build cache goes by content, so workers share it. */
#include "base/json.h"
#include "base/text.h"
#include "language/list.h"
#include "runner/harness.h"
#include "runner/kept_build.h"
#include "runner/list.h"

typedef struct {
    Results *results;
    const char *unit;
    GHashTable *running;
    /* The test program's own last line, which one that exits early never prints. */
    bool closed;
    char *first_words;
} Reader;

static bool claims(const char *folder)
{
    return file_exists(folder, "go.mod");
}

static bool find_packages(Suite *suite, GError **error)
{
    g_autofree char *below = path_relative(suite->root, suite->search_folder);
    g_autofree char *pattern = g_strconcat("./", below, "/...", NULL);
    g_autofree char *listed = suite_ask(
        suite,
        WORDS("go", "list", "-f", "{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}", pattern),
        error);
    for (char *rest = listed, *line; (line = strsep(&rest, "\n"));) {
        const char *unit = path_below(suite->sources->root, line);
        strings_add(suite->units, unit && !*unit ? "." : unit, NULL);
    }
    return listed && (suite->units->len || fail(error, "no package there has tests"));
}

static bool survey(Suite *suite, GError **error)
{
    g_autofree char *version = suite_ask(suite, WORDS("go", "env", "GOVERSION"), NULL);
    suite->version = version ? g_strdup(version + strspn(version, "go")) : NULL;
    /* The path of test2json, which saves starting the go command for each run. */
    suite->state =
        (AdapterState){suite_ask(suite, WORDS("go", "tool", "-n", "test2json"), NULL), g_free};
    return !suite->search_folder || find_packages(suite, error);
}

static void suggest_units(const Suite *suite, const char *path, GPtrArray *units)
{
    g_autofree char *folder = path_folder(path);
    const char *own = *folder ? folder : ".";
    strings_extend(units, strings_have(suite->units, own) ? (char *const *)WORDS(own)
                                                          : strings_vector(suite->units));
}

static bool configure(Harness *harness)
{
    FOR_EACH (char, unit, harness->suite->units) {
        g_autofree char *folder = path_join(harness->suite->sources->root, unit);
        g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder);
        FOR_EACH (char, name, names) {
            g_autofree char *path = path_join(unit, name);
            if (g_str_has_suffix(name, "_test.go"))
                harness_add_test_source(harness, path);
        }
    }
    return true;
}

static char *program_of(const Harness *harness, const char *unit)
{
    return g_strdup_printf("%s/%.12s.test", harness->folder, digest_of(unit, strlen(unit)).hex);
}

static GPtrArray *go_test(const Harness *harness, const char *unit)
{
    GPtrArray *argv = harness_launcher(harness, WORDS("go", "test"));
    g_autofree char *folder =
        path_relative(harness->suite->root, g_str_equal(unit, ".") ? "" : unit);
    strings_add(argv, "-vet=off", "-gcflags=-dwarf=false", NULL);
    strings_add_printf(argv, "./%s", folder);
    harness_add_args(harness, argv);
    return argv;
}

static bool await_build(Harness *harness, const GPtrArray *units)
{
    FOR_EACH (char, unit, units) {
        g_autoptr(GPtrArray) argv = go_test(harness, unit);
        g_autofree char *program = program_of(harness, unit);
        /* `go test` leaves the debugging tables out too, when it runs what it builds. */
        strings_add(argv, "-c", "-o", program, "-ldflags=-s -w", NULL);
        /* The compiler spends a third of its time collecting garbage that it has room for. */
        if (!harness_await_build(harness, argv,
                                 (Command){.env = WORDS("GOGC=off", "GOMEMLIMIT=512MiB")}))
            return false;
    }
    return true;
}

static void list_products(const Harness *harness, GPtrArray *paths)
{
    FOR_EACH (char, unit, harness->suite->units)
        g_ptr_array_add(paths, program_of(harness, unit));
}

static void take_output(Reader *reader, Test *test, const char *output)
{
    const char *text = output + strspn(output, " ");
    if (!test && (g_str_equal(output, "PASS\n") || g_str_equal(output, "FAIL\n")))
        reader->closed = true;
    else if (test && g_str_has_prefix(text, "--- FAIL"))
        test->status = TEST_FAILED;
    else if (!g_str_has_prefix(text, "=== ") && !g_str_has_prefix(text, "--- "))
        results_note(test ? &test->message : &reader->first_words, text);
}

static void take_event(const Json *event, void *data)
{
    Reader *reader = data;
    const char *name = json_text(event, "Test");
    Test *test = name ? g_hash_table_lookup(reader->running, name) : NULL;
    if (json_says(event, "Action", "output")) {
        take_output(reader, test, json_string(event, "Output"));
    } else if (name && json_says(event, "Action", "run")) {
        test = results_add(reader->results, reader->unit, NULL, name, TEST_UNFINISHED);
        g_hash_table_insert(reader->running, g_strdup(name), test);
    } else if (test &&
               g_strv_contains(WORDS("pass", "fail", "skip"), json_string(event, "Action"))) {
        /* test2json also fails a test whose program just ended. Only the program's word counts. */
        if (!json_says(event, "Action", "fail"))
            test->status = json_says(event, "Action", "pass") ? TEST_PASSED : TEST_SKIPPED;
        /* A parent's time includes its subtests'. */
        test->seconds = strchr(name, '/') ? 0 : json_number(event, "Elapsed");
    }
}

static void await_run_and_read(Harness *harness, const char *unit, const GPtrArray *argv,
                               Command command)
{
    Results *results = harness->results;
    unsigned before = results->tests->len;
    command.split = true;
    Ending ending = harness_await_test(harness, argv, command);
    g_autoptr(GHashTable) running = table_new(NULL);
    Reader reader = {results, unit, running, false, NULL};
    g_autoptr(GBytes) lines = harness_read(harness, harness->stdout_path);
    g_autoptr(GError) error = NULL;
    if (lines && !json_parse_lines(lines, take_event, &reader, &error))
        harness_reject_report(harness, &error);
    results->cut_off |= !reader.closed;
    results->began |= reader.closed;
    if (results->tests->len == before && !reader.closed && ending.kind == END_EXITED && ending.code)
        results_add_load_error(results, unit, reader.first_words);
    g_free(reader.first_words);
}

/* A subtest is run through its parent. */
static void add_filter(const char *option, const char *unit, const Selection *selection,
                       GPtrArray *argv)
{
    if (!selection->tests)
        return;
    g_autoptr(GPtrArray) names = selection_names(selection, unit);
    g_autoptr(GPtrArray) parents = strings_new();
    FOR_EACH (char, name, names) {
        name[strcspn(name, "/")] = '\0';
        strings_add_once(parents, name);
    }
    g_autofree char *pattern = names_pattern(parents);
    strings_add(argv, option, pattern, NULL);
}

static void await_run_package(Harness *harness, const char *unit, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = go_test(harness, unit);
    strings_add(argv, "-json", "-count=1", NULL);
    add_filter("-run", unit, selection, argv);
    await_run_and_read(harness, unit, argv, (Command){0});
}

static void await_run(Harness *harness, const Selection *selection)
{
    harness_await_each_unit(harness, selection, await_run_package);
}

static void await_run_built(Harness *harness, const char *unit, const Selection *selection)
{
    g_autoptr(GPtrArray) argv = strings_new();
    const char *converter = harness->suite->state.data;
    strings_extend(
        argv, (char *const *)(converter ? WORDS(converter) : WORDS("go", "tool", "test2json")));
    g_ptr_array_add(argv, program_of(harness, unit));
    strings_add(argv, "-test.v=test2json", "-test.paniconexit0", "-test.timeout=10m",
                selection->bail ? "-test.failfast" : NULL, NULL);
    add_filter("-test.run", unit, selection, argv);
    g_autofree char *folder = harness_path(harness, unit);
    await_run_and_read(harness, unit, argv, (Command){.folder = folder});
}

static const KeptBuildShortcut shortcut = {
    .shortcut = KEPT_BUILD_SHORTCUT,
    .list_products = list_products,
    .await_run_unit = await_run_built,
};

const Runner go_runner = {
    .name = "go",
    .units = UNITS_ARE_NAMES,
    .manifests = WORDS("go.mod"),
    .claims = claims,
    .language = &go_language,
    .survey = survey,
    .suggest_units = suggest_units,
    .await_configure = configure,
    .await_build = await_build,
    .await_run = await_run,
    .shortcut = &shortcut.shortcut,
};
