/* A libFuzzer target for each reader of outside input. READER says which. */
#include "generate/config.h"
#include "generate/import.h"
#include "generate/scope.h"
#include "record/merge.h"
#include "report/report.h"
#include "runner/events.h"
#include "runner/formats/junit.h"
#include "runner/formats/tap.h"
#include "runner/formats/testlog.h"
#include "spec/writer.h"
#include "workspace/journal.h"
#include "workspace/scratch.h"

#include <stdint.h>
#include <stdlib.h>

static const char code[] = "# Legal age.\ndef is_adult(age):\n    return age >= 18 # é\n";
static Scratch *scratch;

static char *save(const char *name, const void *data, size_t size)
{
    char *path = path_join(scratch->path, name);
    tree_remove(AT_FDCWD, path);
    g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    return path;
}

static char *save_input(const char *name, GBytes *input)
{
    return save(name, g_bytes_get_data(input, NULL), g_bytes_get_size(input));
}

static void use_mutants(const GPtrArray *mutants)
{
    FOR_EACH (const Mutant, mutant, mutants) {
        g_autoptr(GString) out =
            mutant->source && mutant->replace && mutant->id ? mutant_patch(mutant) : NULL;
        if (out)
            writer_mutant(out, mutant);
    }
}

static void read_spec(GBytes *input, Sources *sources)
{
    g_autoptr(Problems) problems = problems_new("spec");
    g_autoptr(Spec) spec = spec_parse(input, problems);
    spec_anchor(spec, sources, problems);
    use_mutants(spec->mutants);
}

static void read_config(GBytes *input, Sources *sources)
{
    g_autoptr(Problems) problems = problems_new("config");
    g_autoptr(Config) config = config_parse(input, "", sources, problems);
    config_excludes(config, "adult.py");
}

static void read_events(GBytes *input, G_GNUC_UNUSED Sources *sources)
{
    g_autofree char *path = save_input("report", input);
    g_autoptr(Results) results = results_new();
    g_autoptr(Selection) everything = selection_new();
    selection_add_unit(everything, "");
    events_read(&(Harness){.top = (char[]){"/project"}, .report_path = path, .results = results},
                everything, (Ending){0});
    results_seal(results);
}

static void read_tap(GBytes *input, G_GNUC_UNUSED Sources *sources)
{
    g_autoptr(Results) results = results_new();
    tap_parse(input, "t", results);
    results_seal(results);
}

static void read_testlog(GBytes *input, G_GNUC_UNUSED Sources *sources)
{
    g_autoptr(Results) results = results_new();
    g_autoptr(GPtrArray) units = strings_new();
    strings_add(units, "adult", NULL);
    testlog_parse(input, units, results, NULL);
    results_seal(results);
}

static void take_case(const JunitCase *each, void *results)
{
    g_autofree char *name = junit_full_name(each);
    junit_add(results, "t", name, each);
}

static void read_junit(GBytes *input, G_GNUC_UNUSED Sources *sources)
{
    g_autoptr(Results) results = results_new();
    junit_parse(input, take_case, results, NULL);
}

static void read_record(GBytes *input, G_GNUC_UNUSED Sources *sources)
{
    g_autoptr(GPtrArray) paths = strings_new();
    g_ptr_array_add(paths, save_input("record", input));
    Record *record = record_load(paths->pdata[0], NULL);
    if (!record)
        return;
    g_autoptr(GString) out = g_string_new(NULL);
    for (const ReportFormat *format = report_formats; format->name; format++)
        format->write(out, record);
    report_annotations(out, record);
    g_autoptr(GPtrArray) shards = g_ptr_array_new_with_free_func((GDestroyNotify)record_free);
    g_ptr_array_add(shards, record);
    G_GNUC_UNUSED g_autoptr(Record) whole = record_merge(shards, paths, NULL);
}

static void read_journal(GBytes *input, Sources *sources)
{
    g_free(save_input(".mutate/journal.json", input));
    journal_recover(sources->root, NULL, NULL);
    g_free(save("adult.py", code, strlen(code)));
}

static void read_imports(GBytes *input, Sources *sources)
{
    g_autoptr(GPtrArray) folders = strings_new();
    strings_add(folders, "", NULL);
    g_autoptr(Imported) imported = import_mutants(input, folders, sources, NULL);
    if (imported)
        use_mutants(imported->mutants);
}

static void read_diff(GBytes *input, Sources *sources)
{
    g_autoptr(Config) config = config_parse(NULL, "", sources, NULL);
    g_autoptr(Scope) scope = scope_new(sources, config, "");
    scope_add_diff(scope, input, "", NULL);
}

static void clean_up(void)
{
    scratch_free(scratch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct {
        const char *name;
        void (*read)(GBytes *input, Sources *sources);
    } readers[] = {
        {"spec", read_spec},       {"config", read_config},   {"events", read_events},
        {"tap", read_tap},         {"junit", read_junit},     {"record", read_record},
        {"journal", read_journal}, {"imports", read_imports}, {"diff", read_diff},
        {"testlog", read_testlog},
    };
    if (!scratch) {
        g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
        scratch = scratch_new("/nowhere", NULL);
        atexit(clean_up);
        mkdirat(scratch->lock, ".mutate", S_IRWXU);
        g_free(save("adult.py", code, strlen(code)));
    }
    g_autoptr(GBytes) input =
        g_string_free_to_bytes(g_string_new_len((const char *)data, (gssize)size));
    g_autoptr(Sources) sources = sources_new(scratch->path);
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        if (g_strcmp0(g_getenv("READER"), readers[i].name) == 0)
            readers[i].read(input, sources);
    return 0;
}
