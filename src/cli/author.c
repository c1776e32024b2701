/* The commands that write specs: init, suggest and import. */
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/project.h"
#include "generate/generate.h"
#include "generate/import.h"
#include "language/edits.h"
#include "language/language.h"
#include "process/loop.h"
#include "round/discover.h"
#include "runner/detect.h"
#include "spec/writer.h"

#include <unistd.h>

enum {
    STARTER_MUTANTS = 5
};
static const size_t IMPORT_LIMIT = MEGABYTES(256);

static Config *config_for(Sources *sources, const char *path, GError **error)
{
    g_autofree char *folder = path_folder(path);
    g_autofree char *config_path = config_find(sources->root, folder);
    g_autoptr(Problems) problems = problems_new(config_path ? config_path : CONFIG_NAME);
    g_autoptr(Config) config = config_read(config_path, folder, sources, problems);
    g_autofree char *text = problems_text(problems);
    return *text ? (fail(error, "%s", g_strchomp(text)), NULL) : g_steal_pointer(&config);
}

/* The mutants on these lines of a file, with the rules of the nearest config. */
static Generated *generate_in(const Project *project, Sources *sources, const char *given,
                              unsigned first, unsigned last, GError **error)
{
    g_autofree char *path = project_path(project, given, error);
    const Source *source = path ? sources_add(sources, path, error) : NULL;
    if (!source)
        return NULL;
    g_autofree char *known = language_names();
    if (!language_has_operators(path))
        return fail(error, "%s is in no language that has operators (%s); write its spec by hand",
                    given, known),
               NULL;
    g_autoptr(Config) config = config_for(sources, path, error);
    if (!config)
        return NULL;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)changed_file_free);
    g_ptr_array_add(files, changed_file_new(source, first, last));
    return generate(project->root, files, config->rules, error);
}

/* Cuts ":FROM-TO" or ":LINE" off the operand, if it is not part of a file's name. */
static bool read_range(char *operand, unsigned *first, unsigned *last)
{
    char *colon = strrchr(operand, ':');
    if (!colon || g_file_test(operand, G_FILE_TEST_EXISTS))
        return true;
    *colon = '\0';
    g_auto(GStrv) ends = g_strsplit(colon + 1, "-", 2);
    return ends[0] && text_to_count(ends[0], 1, first) &&
           text_to_count(ends[1] ? ends[1] : ends[0], *first, last);
}

ExitStatus command_suggest(const Options *options)
{
    g_autofree char *given = g_strdup(options->operands->pdata[0]);
    unsigned first = 1;
    unsigned last = G_MAXUINT;
    if (!read_range(given, &first, &last))
        return console_fail("write the lines as FILE:FROM-TO, such as %s:10-20", given);
    g_autoptr(Project) project = project_around(given);
    g_autoptr(Sources) sources = sources_new(project->root);
    g_autoptr(GError) error = NULL;
    g_autoptr(Generated) generated = generate_in(project, sources, given, first, last, &error);
    if (!generated)
        return console_fail_with(error);
    g_autoptr(GString) out =
        g_string_new(generated->mutants->len ? NULL : "  # Those lines hold no mutant.\n");
    FOR_EACH (const Mutant, mutant, generated->mutants)
        writer_mutant(out, mutant);
    console_write(out->str, out->len);
    return EXIT_OK;
}

/* Adds a control, the run keys of the gate's config, and tests if there are none. */
static ExitStatus print_spec(Sources *sources, const char *about, GPtrArray *mutants,
                             GPtrArray *tests)
{
    const Source *source = ((const Mutant *)mutants->pdata[0])->source;
    g_autoptr(Mutant) control = language_control(source);
    g_free(control->id);
    control->id = g_strdup("control");
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, mutants, NULL, NULL);
    g_ptr_array_add(all, control);

    g_autoptr(GError) error = NULL;
    g_autoptr(Config) config = config_for(sources, source->path, &error);
    if (!config)
        return console_fail_with(error);
    g_autoptr(Spec) keys = spec_new();
    const Runner *runner =
        runner_choose(&config->spec->run, sources->root, source->path, &keys->run);
    if (runner && runner->traces && !tests->len && isatty(STDERR_FILENO))
        console_warn("running the tests once, to find those that execute %s", source->path);
    if (!runner)
        console_warn("no manifest above %s names a test runner, so add `runner` and `tests`",
                     source->path);
    else if (!tests->len &&
             !discover_tests(&(Discovery){keys, sources, mutants, console_warn}, tests, &error))
        console_warn("add `tests`, since none could be found: %s", error->message);
    if (loop_interruption())
        return EXIT_INVALID;
    g_autoptr(GString) out = g_string_new(
        "# Paths start at the repository's root. Commit this, or run it with --allow-dirty.\n");
    writer_spec(out, about, &keys->run, tests, all);
    console_write(out->str, out->len);
    return EXIT_OK;
}

/* One mutant of each kind, on lines of their own. A changed loop may never end, so loops are left.
 */
static GPtrArray *choose_sharp(const GPtrArray *mutants)
{
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
    g_autoptr(GRegex) loop = g_regex_new("\\b(for|while|loop)\\b", G_REGEX_RAW, 0, NULL);
    const char *const *operator= WORDS("boundary", "equality", "logic", "arithmetic", "negation",
                                       "condition", "return", "body", "statement");
    for (; *operator&& chosen->len<STARTER_MUTANTS; operator++)
        FOR_EACH (Mutant, mutant, mutants) {
            const char *text = mutant->source->text;
            g_autofree char *line = text_first_line(text + text_line_start(text, mutant->offset));
            if (g_str_equal(mutant->operator, * operator) && !mutant->condition &&
                !g_regex_match(loop, line, 0, NULL) &&
                g_hash_table_add(lines, GUINT_TO_POINTER(mutant_line(mutant)))) {
                g_ptr_array_add(chosen, mutant);
                break;
            }
        }
    if (!chosen->len && mutants->len)
        g_ptr_array_add(chosen, mutants->pdata[0]);
    return chosen;
}

ExitStatus command_init(const Options *options)
{
    const char *given = options->operands->pdata[0];
    g_autoptr(Project) project = project_around(given);
    g_autoptr(Sources) sources = sources_new(project->root);
    g_autoptr(GError) error = NULL;
    g_autoptr(Generated) generated = generate_in(project, sources, given, 1, G_MAXUINT, &error);
    if (!generated)
        return console_fail_with(error);
    g_autoptr(GPtrArray) chosen = choose_sharp(generated->mutants);
    if (!chosen->len)
        return console_fail("%s holds no code to put a fault in; choose another file", given);
    g_autofree char *about =
        g_strdup_printf("The tests notice faults in %s.", ((Mutant *)chosen->pdata[0])->file);
    g_autoptr(GPtrArray) tests = strings_new();
    return print_spec(sources, about, chosen, tests);
}

ExitStatus command_import(const Options *options)
{
    const char *given = options->operands->pdata[0];
    g_autoptr(Project) project = project_around(given);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) list = file_read(AT_FDCWD, given, IMPORT_LIMIT, &error);
    if (!list)
        return console_fail_with(error);
    /* The other tool ran here, or in a folder above its list. */
    g_autoptr(GPtrArray) folders = strings_new();
    g_autofree char *here = project_path(project, ".", NULL);
    g_autofree char *place = project_path(project, given, NULL);
    strings_add(folders, here, NULL);
    for (const char *below = place ? place : ""; *below; below = folders->pdata[folders->len - 1])
        g_ptr_array_add(folders, path_folder(below));
    strings_add(folders, "", NULL);

    g_autoptr(Sources) sources = sources_new(project->root);
    g_autoptr(Imported) imported = import_mutants(list, folders, sources, &error);
    if (!imported)
        return console_fail("%s: %s", given, error->message);
    g_autofree char *about = g_strdup_printf("Mutants from %s.", imported->tool);
    return print_spec(sources, about, imported->mutants, imported->tests);
}
