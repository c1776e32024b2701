#include "verdict/choice.h"

/* The time for tests that only load a site: a floor, and a share of the suite's. */
static const double GUESSING_FLOOR = 0.5;
static const double GUESSING_SHARE = 0.1;
/* What one more unit is taken to cost, beside its tests. */
static const double UNIT_SECONDS = 0.05;

typedef struct {
    Choice *choice;
    const guint8 *parts;
    GHashTable *units;
    double seconds_left;
} Guess;

static unsigned count_of(const Choice *choice)
{
    return choice->coverage->baseline->passed->len;
}

static const Test *test_at(const Choice *choice, unsigned place)
{
    return choice->coverage->baseline->passed->pdata[place];
}

Choice choice_new(const Coverage *coverage)
{
    return (Choice){coverage, g_new0(bool, coverage->baseline->passed->len)};
}

void choice_clear(Choice *choice)
{
    g_free(choice->chosen);
}

/* Adds a test that loads the site, if there is time for it. */
static void guess_at(Guess *guess, unsigned place)
{
    const Test *test = test_at(guess->choice, place);
    if (guess->parts[place] != PART_LOADS || guess->choice->chosen[place])
        return;
    double seconds =
        test->seconds + UNIT_SECONDS * !g_hash_table_contains(guess->units, test->unit);
    if (seconds > guess->seconds_left)
        return;
    guess->seconds_left -= seconds;
    guess->choice->chosen[place] = true;
    g_hash_table_add(guess->units, (char *)test->unit);
}

static void guess_executors(Guess *guess, unsigned first, unsigned end)
{
    g_autofree guint8 *parts = coverage_parts(guess->choice->coverage, first, end);
    for (unsigned place = 0; place < count_of(guess->choice); place++)
        if (parts[place] == PART_EXECUTES)
            guess_at(guess, place);
}

/* Some tests picked at random would only delay the others. */
static void guess_rest_if_brief(Guess *guess)
{
    g_autoptr(GHashTable) units = g_hash_table_new(NULL, NULL);
    double seconds = 0;
    for (unsigned place = 0; place < count_of(guess->choice); place++) {
        const Test *test = test_at(guess->choice, place);
        if (guess->parts[place] == PART_LOADS && !guess->choice->chosen[place])
            seconds += test->seconds + UNIT_SECONDS * g_hash_table_add(units, (char *)test->unit);
    }
    bool fits = seconds <= guess->seconds_left;
    for (unsigned place = 0; fits && place < count_of(guess->choice); place++)
        guess_at(guess, place);
}

static void add_guesses(Guess *guess, const Site *site, const Selection *likely)
{
    if (site->function != site->load)
        guess_executors(guess, site->function, site->function + 1);
    for (unsigned place = 0; likely && place < count_of(guess->choice); place++)
        if (g_hash_table_contains(likely->index, test_at(guess->choice, place)->unit))
            guess_at(guess, place);
    guess_executors(guess, site->load, site->end);
    guess_rest_if_brief(guess);
}

/* Without an earlier test that writes state, an executor might take a path that it never does. */
static void add_writers(Choice *choice, const Site *site, const guint8 *parts)
{
    for (unsigned i = 0; site->writers && i < site->writers->len; i++) {
        unsigned writer = g_array_index(site->writers, unsigned, i);
        g_autofree guint8 *writes = coverage_parts(choice->coverage, writer, writer + 1);
        const Test *later = NULL;
        for (unsigned place = count_of(choice); place-- > 0;) {
            const Test *test = test_at(choice, place);
            if (parts[place] == PART_EXECUTES)
                later = test;
            else if (later && (choice->coverage->shares_process || later->unit == test->unit))
                choice->chosen[place] |= writes[place] == PART_EXECUTES;
        }
    }
}

void choice_add_first(Choice *choice, const Site *site, const Selection *likely)
{
    g_autofree guint8 *parts = coverage_parts_in(choice->coverage, site);
    g_autoptr(GHashTable) units = g_hash_table_new(NULL, NULL);
    for (unsigned place = 0; place < count_of(choice); place++)
        if (parts[place] == PART_EXECUTES) {
            choice->chosen[place] = true;
            g_hash_table_add(units, (char *)test_at(choice, place)->unit);
        }
    add_writers(choice, site, parts);
    double seconds = MAX(GUESSING_FLOOR, GUESSING_SHARE * choice->coverage->baseline->test_seconds);
    if (memchr(parts, PART_LOADS, count_of(choice)))
        add_guesses(&(Guess){choice, parts, units, seconds}, site, likely);
    if (!g_hash_table_size(units))
        choice_add_loader(choice, site);
}

/* The quickest of the tests with the greatest part, or false if none has this much of one. */
static bool add_one(Choice *choice, unsigned first, unsigned end, Part least)
{
    g_autofree guint8 *parts = coverage_parts(choice->coverage, first, end);
    unsigned best = 0;
    for (unsigned place = 1; place < count_of(choice); place++)
        if (parts[place] > parts[best] ||
            (parts[place] == parts[best] &&
             test_at(choice, place)->seconds < test_at(choice, best)->seconds))
            best = place;
    choice->chosen[best] |= parts[best] >= least;
    return parts[best] >= least;
}

void choice_add_loader(Choice *choice, const Site *site)
{
    if (site->function == site->load ||
        !add_one(choice, site->function, site->function + 1, PART_EXECUTES))
        add_one(choice, site->load, site->end, PART_BESIDE);
}

void choice_add_executors(Choice *choice, const Site *site)
{
    add_one(choice, site->probe, site->probe + 1, PART_BESIDE);
    choice_add_parts(choice, site, PART_EXECUTES);
}

void choice_add_file(Choice *choice, const Site *site)
{
    g_autofree guint8 *parts = coverage_parts(choice->coverage, site->load + 1, site->end);
    /* What runs as a shared process starts is every test's. */
    Part least = choice->coverage->shares_process ? PART_EXECUTES : PART_LOADS;
    for (unsigned place = 0; place < count_of(choice); place++)
        choice->chosen[place] |= parts[place] >= least;
}

void choice_add_parts(Choice *choice, const Site *site, Part least)
{
    g_autofree guint8 *parts = coverage_parts_in(choice->coverage, site);
    for (unsigned place = 0; place < count_of(choice); place++)
        choice->chosen[place] |= parts[place] >= least;
}

void choice_add_readers(Choice *choice)
{
    g_autofree guint8 *parts = coverage_parts(choice->coverage, 0, 0);
    for (unsigned place = 0; place < count_of(choice); place++)
        choice->chosen[place] |= parts[place] == PART_READS;
}

void choice_add_witnesses(Choice *choice, const Site *site, bool from_start)
{
    g_autofree guint8 *parts = coverage_parts_in(choice->coverage, site);
    bool shares_process = choice->coverage->shares_process;
    bool has_run = from_start && shares_process;
    for (unsigned place = 0; place < count_of(choice); place++) {
        has_run |= shares_process && parts[place] > PART_READS;
        choice->chosen[place] |= has_run || parts[place];
    }
}

void choice_add_if(Choice *choice, bool (*accepts)(const Test *test, const void *data),
                   const void *data)
{
    for (unsigned place = 0; place < count_of(choice); place++)
        choice->chosen[place] |= accepts(test_at(choice, place), data);
}

unsigned choice_count(const Choice *choice)
{
    unsigned count = 0;
    for (unsigned place = 0; place < count_of(choice); place++)
        count += choice->chosen[place];
    return count;
}

Selection *choice_units(const Choice *choice, const Selection *likely)
{
    g_autoptr(Selection) plain = selection_new();
    const char *last = NULL;
    for (unsigned place = 0; place < count_of(choice); place++)
        if (choice->chosen[place] && test_at(choice, place)->unit != last)
            selection_add_unit(plain, last = test_at(choice, place)->unit);
    Selection *selection = selection_new();
    if (likely && !choice->coverage->shares_process)
        FOR_EACH (char, unit, likely->units)
            if (selection_has_unit(plain, unit))
                selection_add_unit(selection, unit);
    selection_extend(selection, plain, false);
    return selection;
}

Selection *choice_tests(const Choice *choice, const Selection *likely)
{
    Selection *selection = choice_units(choice, likely);
    selection->tests = g_ptr_array_new();
    for (unsigned place = 0; place < count_of(choice); place++)
        if (choice->chosen[place])
            g_ptr_array_add(selection->tests, (Test *)test_at(choice, place));
    return selection;
}
