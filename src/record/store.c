#include "record/store.h"

#include "base/files.h"

#include <sys/file.h>
#include <unistd.h>

#define PROGRESS_PREFIX "progress-"

enum {
    ROUNDS_KEPT = 20
};

struct Store {
    char *rounds;
    char *folder;
    /* Held while the round runs, so that no other round prunes or resumes it. */
    Fd lock;
    const Scrubber *scrubber;
};

static int lock_round(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) < 0)
        fd_close(&fd);
    return fd;
}

/* The folders of rounds that do not run, from the latest back. */
static GPtrArray *earlier_rounds(const Store *store)
{
    g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, store->rounds);
    GPtrArray *folders = strings_new();
    for (unsigned i = names->len; i-- > 0;) {
        g_autofree char *folder = path_join(store->rounds, names->pdata[i]);
        g_auto(Fd) lock = g_ascii_isdigit(*path_name(folder)) ? lock_round(folder) : -1;
        if (lock >= 0)
            strings_add(folders, folder, NULL);
    }
    return folders;
}

Store *store_open(const char *home, Record *record, const Scrubber *scrubber, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%Y%m%dT%H%M%S.%f");
    record->id = g_strdup_printf("%s-%04x", time, g_random_int() & 0xffff);
    record->started = g_date_time_format(now, "%FT%TZ");

    g_autoptr(Store) store = g_new(Store, 1);
    store->rounds = path_join(home, "rounds");
    store->folder = path_join(store->rounds, record->id);
    store->lock = -1;
    store->scrubber = scrubber;
    if (g_file_test(store->rounds, G_FILE_TEST_IS_SYMLINK))
        return fail(error, "%s is a link; remove it", store->rounds), NULL;
    g_autofree char *logs = path_join(store->folder, "logs");
    if (!folder_make(logs, error))
        return NULL;
    store->lock = open(store->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(store->lock, LOCK_EX);
    g_autoptr(GPtrArray) earlier = earlier_rounds(store);
    static const char *first_of_command;
    first_of_command = first_of_command ? first_of_command : intern(record->id);
    for (unsigned i = ROUNDS_KEPT - 1; i < earlier->len; i++)
        if (strcmp(path_name(earlier->pdata[i]), first_of_command) < 0)
            tree_remove(AT_FDCWD, earlier->pdata[i]);
    return g_steal_pointer(&store);
}

void store_free(Store *store)
{
    fd_close(&store->lock);
    g_free(store->folder);
    g_free(store->rounds);
    g_free(store);
}

const char *store_folder(const Store *store)
{
    return store->folder;
}

bool store_save(Store *store, const Record *record, const char *copy, GError **error)
{
    g_autofree char *path = path_join(store->folder, "record.json");
    g_autofree char *text = scrub_record_to_json(store->scrubber, record);
    return file_replace(path, text, error) && (!copy || file_deliver(copy, text, error));
}

/* A log or a note that cannot be written is no loss: the record, which must be, will say so. */
static void append(const Store *store, const char *path, const char *text)
{
    g_auto(Fd) fd = openat(store->lock, path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    fd_write(fd, text, strlen(text));
}

char *store_log_path(const char *name)
{
    return g_strdup_printf("logs/%s.log", name);
}

void store_log(Store *store, const char *name, const char *text)
{
    g_autofree char *path = store_log_path(name);
    append(store, path, text);
}

static char *progress_name(const char *environment)
{
    return g_strdup_printf(PROGRESS_PREFIX "%.16s.jsonl", environment);
}

void store_note_progress(Store *store, const char *environment, const Entry *entry)
{
    g_autofree char *name = progress_name(environment);
    g_autofree char *line = entry_to_json(entry);
    append(store, name, line);
}

void store_forget_progress(Store *store, const char *environment)
{
    g_autofree char *name = progress_name(environment);
    unlinkat(store->lock, name, 0);
}

/* NULL unless it is of the same spec, or of a gate as this one is. */
static Record *read_earlier(const char *folder, const Record *record)
{
    g_autofree char *path = path_join(folder, "record.json");
    g_autoptr(Record) earlier = record_read_head(path);
    return earlier && g_strcmp0(earlier->spec, record->spec) == 0 ? g_steal_pointer(&earlier)
                                                                  : NULL;
}

static bool is_same_work(const Record *earlier, const Record *record)
{
    return record->tree && g_strcmp0(earlier->tree, record->tree) == 0 &&
           earlier->shard == record->shard && earlier->shards == record->shards;
}

GPtrArray *store_earlier_progress(Store *store, const Record *record, const char *environment,
                                  struct timespec *noted)
{
    g_autofree char *name = progress_name(environment);
    g_autoptr(GPtrArray) folders = earlier_rounds(store);
    FOR_EACH (char, folder, folders) {
        g_autoptr(Record) earlier = read_earlier(folder, record);
        if (!earlier || !is_same_work(earlier, record))
            continue;
        if (earlier->status != STATUS_INCOMPLETE)
            break;
        /* A round that was stopped before its baseline ended has noted nothing. */
        g_autofree char *path = path_join(folder, name);
        struct stat status;
        if (stat(path, &status) < 0)
            continue;
        *noted = status.st_mtim;
        return entries_read(path);
    }
    return g_ptr_array_new();
}

GPtrArray *store_earlier_verdicts(Store *store, const Record *record)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    g_autoptr(GPtrArray) folders = earlier_rounds(store);
    FOR_EACH (char, folder, folders) {
        g_autoptr(Record) earlier = read_earlier(folder, record);
        if (!earlier || earlier->status == STATUS_INCOMPLETE || earlier->problem)
            continue;
        g_autoptr(GPtrArray) names = folder_list(AT_FDCWD, folder);
        FOR_EACH (char, name, names) {
            g_autofree char *path = path_join(folder, name);
            if (g_str_has_prefix(name, PROGRESS_PREFIX))
                g_ptr_array_extend_and_steal(entries, entries_read(path));
        }
        break;
    }
    return entries;
}
