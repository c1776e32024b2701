#include "workspace/journal.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "language/language.h"
#include "workspace/home.h"

#include <stdio.h>
#include <unistd.h>

#define JOURNAL HOME_FOLDER "/journal.json"

enum {
    FORMAT_OF_ONE_FILE = 1,
    /* Its `files` lists objects such as the first format's. */
    FORMAT_OF_SEVERAL = 2,
};
static const size_t JOURNAL_LIMIT = MEGABYTES(128);

typedef struct {
    const char *path;
    unsigned mode;
    GBytes *original;
    GBytes *mutated;
} Entry;

/* Where the next content of a file is written before it takes the file's place. */
static char *staging_name(const char *path)
{
    return g_strdup_printf(".mutate-%.16s", digest_of(path, strlen(path)).hex);
}

static int open_folder_of(const char *root, const char *path)
{
    g_auto(Fd) top = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return folder_open_parent(top, path);
}

/* In one step, and only if the file still holds `expected`. */
static bool swap_content(const char *root, const Entry *entry, GBytes *expected, GBytes *next,
                         GError **error)
{
    const char *name = path_name(entry->path);
    g_autofree char *staging = staging_name(entry->path);
    g_auto(Fd) folder = open_folder_of(root, entry->path);
    g_auto(Fd) fd = openat(folder, staging, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    struct stat status;
    /* Only root may keep another user's ownership. */
    G_GNUC_UNUSED bool owned = fd >= 0 &&
                               fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
                               fchown(fd, status.st_uid, status.st_gid) == 0;
    bool staged = fd >= 0 && fd_write(fd, g_bytes_get_data(next, NULL), g_bytes_get_size(next)) &&
                  fchmod(fd, entry->mode) == 0 && fd_touch(fd) && fsync(fd) == 0;
    if (staged && !file_holds(folder, name, expected))
        fail(error, "%s changed during the round; it is left as it is", entry->path);
    else if (!staged || renameat(folder, staging, folder, name) < 0 || fsync(folder) < 0)
        fail_errno(error, "cannot write %s", entry->path);
    else
        return language_forget_cache(folder, name), true;
    unlinkat(folder, staging, 0);
    return false;
}

static void add_bytes(Json *json, const char *key, GBytes *bytes)
{
    g_autofree char *text = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    json_add_text(json, key, text);
}

static GBytes *get_bytes(const Json *json, const char *key)
{
    size_t size;
    g_autofree guchar *data = g_base64_decode(json_string(json, key), &size);
    return g_string_free_to_bytes(g_string_new_len((const char *)data, (gssize)size));
}

static bool note(const char *root, const GPtrArray *plants, GError **error)
{
    g_autoptr(Json) json = json_add_object(NULL, NULL);
    json_add_number(json, "format", plants->len > 1 ? FORMAT_OF_SEVERAL : FORMAT_OF_ONE_FILE);
    Json *files = plants->len > 1 ? json_add_array(json, "files") : NULL;
    FOR_EACH (const Plant, plant, plants) {
        Json *file = files ? json_add_object(files, NULL) : json;
        json_add_text(file, "file", plant->source->path);
        json_add_number(file, "mode", plant->source->mode);
        json_add_text(file, "sha256", plant->source->digest.hex);
        add_bytes(file, "original", plant->source->bytes);
        add_bytes(file, "mutated", plant->bytes);
    }
    g_autofree char *text = json_print(json);
    g_autofree char *path = path_join(root, JOURNAL);
    if (strlen(text) > JOURNAL_LIMIT)
        return fail(error, "these files are too large for the journal; use --isolation copy");
    return g_file_set_contents_full(
        path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

/* After a plant that failed half way. A file that it never wrote is none of the journal's business.
 */
static void withdraw(const char *root, const GPtrArray *plants)
{
    g_autoptr(GPtrArray) written = g_ptr_array_new();
    FOR_EACH (Plant, plant, plants) {
        g_auto(Fd) folder = open_folder_of(root, plant->source->path);
        if (file_holds(folder, path_name(plant->source->path), plant->bytes))
            g_ptr_array_add(written, plant);
    }
    g_autofree char *path = path_join(root, JOURNAL);
    if (!written->len)
        unlink(path);
    else if (note(root, written, NULL))
        journal_recover(root, NULL, NULL);
}

bool journal_plant(const char *root, const GPtrArray *plants, GError **error)
{
    if (!note(root, plants, error))
        return false;
    FOR_EACH (const Plant, plant, plants) {
        const Source *source = plant->source;
        Entry entry = {source->path, source->mode, source->bytes, plant->bytes};
        if (!swap_content(root, &entry, source->bytes, plant->bytes, error))
            return withdraw(root, plants), false;
    }
    return true;
}

void journal_take_out(const char *root, const Plant *plant)
{
    g_autoptr(GPtrArray) plants = g_ptr_array_new();
    g_ptr_array_add(plants, (Plant *)plant);
    withdraw(root, plants);
}

bool journal_exists(const char *root)
{
    return file_exists(root, JOURNAL);
}

/* The whole lines of `bytes` in which it differs from `other`. */
static char *differing_lines(GBytes *bytes, GBytes *other, unsigned *line)
{
    size_t size;
    size_t other_size;
    const char *text = g_bytes_get_data(bytes, &size);
    const char *other_text = g_bytes_get_data(other, &other_size);
    size_t head = 0;
    size_t tail = 0;
    while (head < MIN(size, other_size) && text[head] == other_text[head])
        head++;
    while (head + tail < MIN(size, other_size) &&
           text[size - tail - 1] == other_text[other_size - tail - 1])
        tail++;
    size_t start = text_line_start(text, head);
    *line = text_line_at(text, start);
    return g_strndup(text + start, text_line_end(text, size, size - tail) - start);
}

static unsigned count_in(const char *text, const char *part)
{
    unsigned count = 0;
    for (; *part && (text = strstr(text, part)); text++)
        count++;
    return count;
}

static bool accept_edit(const char *root, const Entry *entry, int folder, GError **error)
{
    unsigned line;
    g_autofree char *right = differing_lines(entry->original, entry->mutated, &line);
    g_autofree char *wrong = differing_lines(entry->mutated, entry->original, &line);
    g_autoptr(GBytes) bytes = file_read(folder, path_name(entry->path), JOURNAL_LIMIT, NULL);
    const char *now = bytes ? g_bytes_get_data(bytes, NULL) : "";
    const char *before = g_bytes_get_data(entry->original, NULL);
    if (*right && count_in(now, right) >= count_in(before, right) &&
        (strstr(right, wrong) || !strstr(now, wrong)))
        return true;

    g_autofree char *copy = g_strconcat(HOME_FOLDER "/original.", path_name(entry->path), NULL);
    g_autofree char *copy_path = path_join(root, copy);
    g_autofree char *shown_right = text_first_line(right);
    g_autofree char *shown_wrong = text_first_line(wrong);
    return g_file_set_contents(copy_path, g_bytes_get_data(entry->original, NULL),
                               (gssize)g_bytes_get_size(entry->original), error) &&
           fail(error,
                "%s was changed while it held a mutant, so it is left as it is. Near line %u, "
                "the mutant has\n    %s\nin place of\n    %s\nPut that right and run `mutate "
                "recover`, or delete " JOURNAL " if the file is as you want it. The file as it "
                "was before the round is in %s",
                entry->path, line, shown_wrong, shown_right, copy);
}

static bool undo(const char *root, const Entry *entry, GPtrArray *restored, GError **error)
{
    const char *name = path_name(entry->path);
    g_autofree char *staging = staging_name(entry->path);
    g_auto(Fd) folder = open_folder_of(root, entry->path);
    unlinkat(folder, staging, 0);
    language_forget_cache(folder, name);
    if (file_holds(folder, name, entry->original))
        return true;
    if (!file_holds(folder, name, entry->mutated))
        return accept_edit(root, entry, folder, error);
    if (!swap_content(root, entry, entry->mutated, entry->original, error)) {
        g_prefix_error(error, "the mutant is still in place, until `mutate recover`: ");
        return false;
    }
    if (restored)
        strings_add(restored, entry->path, NULL);
    return true;
}

static bool undo_noted(const char *root, const Json *noted, GPtrArray *restored, GError **error)
{
    g_autofree char *file = path_normal(json_string(noted, "file"));
    g_autoptr(GBytes) original = get_bytes(noted, "original");
    g_autoptr(GBytes) mutated = get_bytes(noted, "mutated");
    if (!file || !*file || !json_says(noted, "sha256", digest_of_bytes(original).hex))
        return fail(error,
                    "%s/" JOURNAL " is damaged; look for a mutant with `git diff`, then delete it",
                    root);
    Entry entry = {file, json_count(noted, "mode") & ALLPERMS, original, mutated};
    return undo(root, &entry, restored, error);
}

bool journal_recover(const char *root, GPtrArray *restored, GError **error)
{
    if (!journal_exists(root))
        return true;
    g_autofree char *path = path_join(root, JOURNAL);
    g_autoptr(Json) json = json_read(path, JOURNAL_LIMIT, NULL);
    if (json_number(json, "format") > FORMAT_OF_SEVERAL)
        return fail(error, "a newer mutate wrote %s; run `mutate recover` with that version", path);
    const Json *files = json_get(json, "files");
    bool undone = json_first(files) || undo_noted(root, json, restored, error);
    /* One file that was edited must not keep the others from being restored. */
    JSON_FOR_EACH (noted, files)
        undone = undo_noted(root, noted, restored, undone ? error : NULL) && undone;
    return undone && (unlink(path) == 0 || fail_errno(error, "cannot remove %s", path));
}
