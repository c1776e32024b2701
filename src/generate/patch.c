#include "generate/patch.h"

#include "base/text.h"

#include <stdlib.h>

typedef struct {
    GPtrArray *files;
    FilePatch *current;
    char *old_path;
    /* What follows the last `diff --git`, and the last `rename from` or `copy from`. */
    const char *header;
    const char *origin;
    /* Where the hunk has got to, and how many lines it still owes. */
    unsigned old_line;
    unsigned new_line;
    unsigned old_left;
    unsigned new_left;
} Reader;

static void patch_line_clear(void *data)
{
    g_free(((PatchLine *)data)->text);
}

static void file_patch_free(void *data)
{
    FilePatch *patch = data;
    g_array_unref(patch->lines);
    g_free(patch->origin);
    g_free(patch->path);
    g_free(patch);
}

static char *read_path(const char *text)
{
    g_autofree char *path = g_strndup(text, strcspn(text, "\t"));
    size_t size = strlen(path);
    if (size < 2 || *path != '"' || path[size - 1] != '"' || path[size - 2] == '\\')
        return g_steal_pointer(&path);
    path[size - 1] = '\0';
    return g_strcompress(path + 1);
}

/* Takes over `path`. */
static void begin_file(Reader *reader, char *path, bool deleted)
{
    FilePatch *patch = g_new(FilePatch, 1);
    *patch = (FilePatch){
        .path = path, .deleted = deleted, .lines = g_array_new(FALSE, FALSE, sizeof(PatchLine))};
    g_array_set_clear_func(patch->lines, patch_line_clear);
    g_ptr_array_add(reader->files, reader->current = patch);
}

/* Reads "-12,3" or "+12", and returns what follows. */
static char *read_range(char *text, unsigned *line, unsigned *count)
{
    *line = (unsigned)strtoul(text + 1, &text, 10);
    *count = *text == ',' ? (unsigned)strtoul(text + 1, &text, 10) : 1;
    *line += !*count; /* an empty range names the line before it */
    return text;
}

static bool read_hunk_header(Reader *reader, char *line)
{
    char *rest = read_range(line + strlen("@@ "), &reader->old_line, &reader->old_left);
    return reader->current && g_str_has_prefix(rest, " +") &&
           g_str_has_prefix(read_range(rest + 1, &reader->new_line, &reader->new_left), " @@");
}

static bool read_hunk_line(Reader *reader, const char *line)
{
    /* Mail and editors strip the one space of an empty line of context. */
    line = *line ? line : " ";
    char mark = *line;
    if (mark == '\\')
        return true;
    bool in_old = mark != '+';
    bool in_new = mark != '-';
    if (!strchr(" -+", mark) || (in_old && !reader->old_left) || (in_new && !reader->new_left))
        return false;
    PatchLine added = {mark, reader->old_line, reader->new_line, g_strdup(line + 1)};
    g_array_append_val(reader->current->lines, added);
    reader->old_line += in_old;
    reader->old_left -= in_old;
    reader->new_line += in_new;
    reader->new_left -= in_new;
    return true;
}

/* "Binary files a/x and b/x differ", "Files a/x and b/x differ", or "Only in b/folder: x". */
static void read_opaque(Reader *reader, const char *line)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^(?:Binary f|F)iles (.*) and /dev/null differ$|^(?:Binary f|F)iles "
                             ".* and (.*) differ$|^Only in (.*): (.*)",
                             line, G_REGEX_RAW, 0);
    g_autofree char *written = g_build_filenamev(parts);
    if (!*parts[0]) {
        begin_file(reader, read_path(written), false);
        reader->current->opaque = true;
    }
}

/* Only the header names the file. Unless it was renamed, the header has the same name twice. */
static void read_binary_patch(Reader *reader)
{
    const char *header = reader->header;
    begin_file(reader,
               reader->origin && reader->current
                   ? g_strdup(reader->current->path)
                   : read_path(header + MIN(strlen(header) / 2 + 1, strlen(header))),
               false);
    reader->current->opaque = true;
}

static void read_move(Reader *reader, const char *written, bool is_copy)
{
    g_autofree char *path = read_path(written);
    begin_file(reader, g_strconcat("b/", path, NULL), false);
    reader->current->origin = read_path(reader->origin ? reader->origin : "");
    reader->current->is_copy = is_copy;
}

/* What follows the prefix, or NULL. */
static const char *after(const char *line, const char *prefix)
{
    return g_str_has_prefix(line, prefix) ? line + strlen(prefix) : NULL;
}

static void read_heading(Reader *reader, const char *line)
{
    const char *rest;
    if ((rest = after(line, "diff --git "))) {
        reader->header = rest;
        reader->origin = NULL;
    } else if ((rest = after(line, "--- "))) {
        g_free(reader->old_path);
        reader->old_path = read_path(rest);
    } else if ((rest = after(line, "+++ ")) && reader->old_path) {
        g_autofree char *path = read_path(rest);
        bool deleted = g_str_equal(path, "/dev/null");
        begin_file(reader, g_strdup(deleted ? reader->old_path : path), deleted);
    } else if ((rest = after(line, "rename from ")) || (rest = after(line, "copy from "))) {
        reader->origin = rest;
    } else if ((rest = after(line, "rename to ")) || (rest = after(line, "copy to "))) {
        read_move(reader, rest, *line == 'c');
    } else if (reader->header && g_str_equal(line, "GIT binary patch")) {
        read_binary_patch(reader);
    } else if (after(line, "Binary files ") || after(line, "Files ") || after(line, "Only in ")) {
        read_opaque(reader, line);
    }
}

static bool read_line(Reader *reader, char *line)
{
    if (reader->old_left || reader->new_left)
        return read_hunk_line(reader, line);
    if (after(line, "@@"))
        return after(line, "@@ -") && read_hunk_header(reader, line);
    read_heading(reader, line);
    return true;
}

GPtrArray *patch_parse(GBytes *diff, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(file_patch_free);
    Reader reader = {.files = files};
    g_autofree char *text = text_from_bytes(diff);
    bool blank = !text[strspn(text, " \t\r\n")];
    unsigned number = 0;
    bool sound = true;
    for (char *rest = text, *line; sound && rest && *rest && (line = strsep(&rest, "\n"));
         number++) {
        text_chop_returns(line);
        sound = read_line(&reader, line);
    }
    g_free(reader.old_path);
    if (!sound || reader.old_left || reader.new_left)
        return fail(error, "line %u: the diff is malformed or cut off; make it again", number),
               NULL;
    if (!files->len && !blank && !reader.header)
        return fail(error, "this is no unified diff; make one with `git diff --no-color`"), NULL;
    return g_steal_pointer(&files);
}

bool patch_adds_lines(const FilePatch *patch)
{
    for (unsigned i = 0; i < patch->lines->len; i++)
        if (g_array_index(patch->lines, PatchLine, i).mark == '+')
            return true;
    return false;
}

bool patch_removes_lines(const FilePatch *patch)
{
    const PatchLine *removed = NULL;
    for (unsigned i = 0; i < patch->lines->len; i++) {
        const PatchLine *line = &g_array_index(patch->lines, PatchLine, i);
        if (removed && (line->mark == ' ' || line->new_line != removed->new_line))
            return true;
        if (line->mark == '+')
            removed = NULL;
        else if (line->mark == '-' && line->text[strspn(line->text, " \t")])
            removed = line;
    }
    return removed != NULL;
}
