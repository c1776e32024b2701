#include "spec/source.h"

#include "base/files.h"
#include "base/text.h"

static const size_t SOURCE_LIMIT = MEGABYTES(16);

int span_compare(Span left, Span right)
{
    if (left.start != right.start)
        return left.start < right.start ? -1 : 1;
    return (left.end < right.end) - (left.end > right.end);
}

unsigned offsets_before(const GArray *offsets, size_t offset)
{
    unsigned low = 0;
    for (unsigned high = offsets->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(offsets, size_t, middle) < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void index_wide_characters(Source *source)
{
    source->followers = g_array_new(FALSE, FALSE, sizeof(size_t));
    source->pairs = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t at = 0; at < source->size; at++) {
        guchar byte = source->text[at];
        if (byte >= 0xf0 || (byte & 0xc0) == 0x80)
            g_array_append_val(byte >= 0xf0 ? source->pairs : source->followers, at);
    }
}

Source *source_new(const char *path, GBytes *bytes, unsigned mode)
{
    Source *source = g_new0(Source, 1);
    source->path = g_strdup(path);
    source->bytes = g_bytes_ref(bytes);
    source->text = g_bytes_get_data(bytes, &source->size);
    source->mode = mode;
    source->digest = digest_of_bytes(bytes);
    source->lines = g_array_new(FALSE, FALSE, sizeof(size_t));
    size_t breaks = 0;
    size_t crlf_breaks = 0;
    for (size_t start = 0, end; start < source->size; start = end) {
        g_array_append_val(source->lines, start);
        end = text_line_end(source->text, source->size, start);
        breaks += source->text[end - 1] == '\n';
        crlf_breaks += end - start > 1 && memcmp(source->text + end - 2, "\r\n", 2) == 0;
    }
    index_wide_characters(source);
    source->crlf = breaks && breaks == crlf_breaks;
    return source;
}

void source_free(Source *source)
{
    g_array_unref(source->pairs);
    g_array_unref(source->followers);
    g_array_unref(source->lines);
    g_bytes_unref(source->bytes);
    g_free(source->path);
    g_free(source);
}

unsigned source_line(const Source *source, size_t offset)
{
    return MAX(offsets_before(source->lines, offset + 1), 1);
}

static size_t units_before(const Source *source, size_t offset)
{
    return offset - offsets_before(source->followers, offset) +
           offsets_before(source->pairs, offset);
}

unsigned source_column(const Source *source, size_t offset)
{
    if (!offset || source->text[offset - 1] == '\n')
        return 1;
    size_t start = source_line_offset(source, source_line(source, offset));
    return 1 + (unsigned)(units_before(source, offset) - units_before(source, start));
}

size_t source_line_offset(const Source *source, unsigned line)
{
    return line - 1 < source->lines->len ? g_array_index(source->lines, size_t, line - 1)
                                         : source->size;
}

bool source_line_reads(const Source *source, unsigned line, const char *expected)
{
    if (!line || line > source->lines->len)
        return false;
    size_t start = source_line_offset(source, line);
    g_autoptr(GBytes) bytes =
        g_bytes_new_from_bytes(source->bytes, start, source_line_offset(source, line + 1) - start);
    g_autofree char *text = text_from_bytes(bytes);
    text[strcspn(text, "\n")] = '\0';
    return g_str_equal(text_chop_returns(text), expected);
}

Sources *sources_new(const char *root)
{
    Sources *sources = g_new(Sources, 1);
    sources->root = g_strdup(root);
    sources->list = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    sources->by_path = g_hash_table_new(g_str_hash, g_str_equal);
    return sources;
}

void sources_free(Sources *sources)
{
    g_hash_table_unref(sources->by_path);
    g_ptr_array_unref(sources->list);
    g_free(sources->root);
    g_free(sources);
}

static const Source *keep(Sources *sources, Source *source)
{
    g_ptr_array_add(sources->list, source);
    g_hash_table_insert(sources->by_path, source->path, source);
    return source;
}

const Source *sources_share(Sources *sources, const Source *source)
{
    const Source *own = g_hash_table_lookup(sources->by_path, source->path);
    return own ? own : keep(sources, source_new(source->path, source->bytes, source->mode));
}

const Source *sources_add(Sources *sources, const char *path, GError **error)
{
    Source *source = g_hash_table_lookup(sources->by_path, path);
    if (source)
        return source;
    g_autofree char *absolute = path_join(sources->root, path);
    g_autofree char *real = path_real(absolute);
    struct stat status;
    if (!real || stat(real, &status) < 0) {
        fail_errno(error, "cannot find %s (paths start at %s)", path, sources->root);
        return NULL;
    }
    if (!g_str_equal(real, absolute)) {
        fail(error, "%s is a link, or lies behind one; name the real file, inside the repository",
             path);
        return NULL;
    }
    g_auto(Fd) root = open(sources->root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    g_autoptr(GBytes) bytes = file_read(root, *path ? path : ".", SOURCE_LIMIT, error);
    return bytes ? keep(sources, source_new(path, bytes, status.st_mode & ALLPERMS)) : NULL;
}
