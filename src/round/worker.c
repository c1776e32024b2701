#include "round/state.h"

#include "base/text.h"
#include "process/loop.h"

enum {
    /* Shorter values, such as "1" or "true", turn up in any text. */
    SHORTEST_SECRET = 8
};

static gboolean shorten_path(const GMatchInfo *match, GString *out, G_GNUC_UNUSED void *data)
{
    g_autofree char *path = g_match_info_fetch(match, 0);
    g_autofree char *top = g_match_info_fetch(match, 1);
    bool is_real = g_file_test(top, G_FILE_TEST_IS_DIR);
    g_string_append_printf(out, "%s%s", is_real ? ".../" : "", is_real ? path_name(path) : path);
    return FALSE;
}

char *worker_scrub(const Worker *worker, const char *text)
{
    const Site *site = worker->site;
    g_autoptr(GString) out = g_string_new(text);
    g_autofree char *build = path_join(site->folder, "build");
    g_autofree char *top_from_build = path_relative(build, site->top);
    const char *const *tops = WORDS(top_from_build, site->top, site->suite->sources->root);
    for (; *tops; tops++) {
        g_autofree char *below = g_strconcat(*tops, "/", NULL);
        g_autofree char *url = g_strconcat("file://", below, NULL);
        g_string_replace(out, url, "", 0);
        g_string_replace(out, below, "", 0);
        g_string_replace(out, *tops, ".", 0);
    }
    for (char **setting = site->env; *setting; setting++) {
        const char *value = strchr(*setting, '=');
        if (!value || strlen(++value) < SHORTEST_SECRET || !strstr(out->str, value))
            continue;
        g_autofree char *name = g_strdup_printf("$%.*s", (int)(value - 1 - *setting), *setting);
        g_string_replace(out, value, name, 0);
    }
    static GRegex *absolute;
    if (!absolute)
        absolute = g_regex_new("(?<![\\w.$])(/[\\w.-]+)/[^\\s'\"():,]+", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(absolute, out->str, -1, 0, 0, shorten_path, NULL, NULL);
}

static void write_log(const Worker *worker, const char *name, const char *heading,
                      const Results *results)
{
    g_autofree char *ended = ending_describe(results->ending);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "=== %s: %s\n%s", heading, ended, results->output);
    FOR_EACH (const Test, test, results->tests) {
        g_autofree char *label = test->status == TEST_FAILED ? test_label(test) : NULL;
        if (label)
            g_string_append_printf(text, "FAILED %s: %s\n", label,
                                   test->message ? test->message : "");
    }
    for (unsigned i = 0; i < results->load_errors->len; i++)
        g_string_append_printf(text, "CANNOT LOAD: %s\n",
                               g_array_index(results->load_errors, LoadError, i).message);
    g_autofree char *plain = text_without_colour(text->str);
    g_autofree char *safe = text_printable(plain, -1);
    store_log(worker->round->ledger->store, name, safe);
}

static bool check_tracked_files(const Round *round, GError **error)
{
    const Ledger *ledger = round->ledger;
    if (round->settings.isolation != ISOLATION_IN_PLACE || !ledger->repo)
        return true;
    g_autoptr(GHashTable) now = repo_edits(ledger->repo, error);
    g_autoptr(GPtrArray) changed = now ? repo_edits_between(ledger->edits, now) : NULL;
    return changed &&
           (!changed->len ||
            fail(error, "%s was written during a round in place; check it with `git diff`",
                 (char *)changed->pdata[0]));
}

static bool restore(Worker *worker)
{
    g_autoptr(GError) error = NULL;
    if (!workspace_restore(worker->workspace, &error) ||
        !check_tracked_files(worker->round, &error))
        round_halt(worker->round, NULL, "%s", error->message);
    return !error;
}

bool worker_prepare(Worker *worker)
{
    if (worker->prepared)
        return true;
    Round *round = worker->round;
    g_autoptr(Results) results = site_prepare(worker->site);
    if (*results->output)
        write_log(worker, "+build", "clean build", results);
    worker->prepared = restore(worker) && !results->build_error;
    if (results->build_error && results->ending.kind != END_CANCELLED) {
        g_autofree char *cause = worker_scrub(worker, results->build_error);
        g_autofree char *output = worker_scrub(worker, results->output);
        round_halt(round, output, "the clean code does not build: %s", cause);
    }
    return worker->prepared;
}

bool worker_warm(Worker *worker)
{
    g_autoptr(Selection) selection = opening_selection(worker->round);
    g_autoptr(GError) error = NULL;
    bool warm = site_warm(worker->site, selection, &error);
    g_autofree char *why = warm ? NULL : worker_scrub(worker, error->message);
    if (why && !round_is_over(worker->round))
        round_go_cold(worker->round, why);
    return warm;
}

static bool take_turn(Worker *worker, bool alone)
{
    Round *round = worker->round;
    while (round->alone && round->alone != worker && !round_is_over(round))
        loop_await_news();
    if (alone && !round->alone)
        round->alone = worker;
    while (alone && round->runs_in_hand && !round_is_over(round))
        loop_await_news();
    return !round_is_over(round);
}

void worker_rejoin(Worker *worker)
{
    if (worker->round->alone == worker) {
        worker->round->alone = NULL;
        loop_announce();
    }
}

/* A runner that stays alive must have loaded each target as it is now, or not at all. */
static void check_loaded(const Round *round, const Mutant *mutant, GBytes *mutated,
                         Results *results)
{
    GHashTableIter each;
    void *path;
    void *digest;
    for (g_hash_table_iter_init(&each, results->loaded);
         g_hash_table_iter_next(&each, &path, &digest);) {
        const Source *source = g_hash_table_lookup(round->plan->sources->by_path, path);
        GBytes *due = mutant && source == mutant->source ? mutated : source ? source->bytes : NULL;
        if (!due || !g_str_equal(digest, digest_of_bytes(due).hex))
            results->stale = true;
    }
}

Results *worker_run(Worker *worker, const Run *run)
{
    Round *round = worker->round;
    const Mutant *mutant = run->mutant;
    if ((run->order.quick && !worker_warm(worker)) || !take_turn(worker, run->alone))
        return NULL;
    g_autoptr(GBytes) mutated = mutant ? mutant_apply(mutant) : NULL;
    g_autoptr(GError) error = NULL;
    if (mutant && !workspace_plant(worker->workspace, mutant->source, mutated, &error))
        return round_halt(round, NULL, "%s", error->message), NULL;
    round->runs_in_hand++;
    g_autoptr(Results) results = site_run(worker->site, &run->order);
    round->runs_in_hand--;
    if (round->alone)
        loop_announce();
    write_log(worker, run->log, run->heading, results);
    if (!restore(worker) || results->ending.kind == END_CANCELLED || loop_interruption())
        return NULL;
    check_loaded(round, mutant, mutated, results);
    return g_steal_pointer(&results);
}
