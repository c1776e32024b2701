/* Files and paths. A `folder` is a descriptor, or AT_FDCWD. */
#pragma once

#include "base/base.h"

#include <fcntl.h>
#include <sys/stat.h>

#define MEGABYTES(count) ((size_t)(count) << 20)

/* The bytes of a regular file, which are followed by a NUL. Refuses a file past `limit`. */
GBytes *file_read(int folder, const char *path, size_t limit, GError **error);
/* The start and the end of a file that may be huge, as a string. Empty if it cannot be read. */
char *file_excerpt(const char *path, size_t limit);
/* Whether `path` is a regular file, and no link, that holds exactly these bytes. */
bool file_holds(int folder, const char *path, GBytes *bytes);
/* Whether a file of at most a few megabytes holds this text. */
bool file_mentions(const char *folder, const char *name, const char *text);
bool file_exists(const char *folder, const char *name);
/* A path that leads to an open descriptor. */
char *fd_path(int fd);
bool fd_write(int fd, const void *data, size_t size);
/* Stamps a file by the precise clock. The kernel's own lags, so that a build could take a file
 * written just after it for one written before. */
bool fd_touch(int fd);
bool time_is_before(struct timespec time, struct timespec other);
/* Replaces a file in one step, so that a reader sees the old text or the new. */
bool file_replace(const char *path, const char *text, GError **error);
/* The same for a path that the user named, which may be a link, a pipe or a device. */
bool file_deliver(const char *path, const char *text, GError **error);
/* Copies all of one open file to another, sharing blocks where the file system can. */
bool fd_copy(int from, int to);

bool folder_make(const char *path, GError **error);
/* The names in a folder, in order. Empty if it cannot be read. */
GPtrArray *folder_list(int folder, const char *path);
/* Whether a folder holds git's files or mutate's, installed packages, a cache or a build. */
bool folder_is_generated(int folder, const char *path);
/* The regular files at or below `path`, from `root` and in order. It keeps out of hidden folders
 * and of those that hold installed packages or a build. */
GPtrArray *tree_files(const char *root, const char *path);
/* Opens the folder that holds `path`, following no link on the way. */
int folder_open_parent(int folder, const char *path);
/* Removes a file or a tree, whatever its permissions. It is no error if it is absent. */
bool tree_remove(int folder, const char *path);

/* Joins two paths, of which either may be empty. */
char *path_join(const char *left, const char *right);
const char *path_name(const char *path);
/* What follows `top` in `path`: "" if they are equal, NULL if `path` is elsewhere. */
const char *path_below(const char *top, const char *path);
/* The way from a folder to a path, both normal and starting from the same place. */
char *path_relative(const char *from, const char *to);
/* A path without `.` and doubled slashes; NULL if it is absolute or has `..`. */
char *path_normal(const char *path);
/* The folder of a relative path, which is "" at the top. */
char *path_folder(const char *path);
/* The absolute path with no links in it, or NULL. */
char *path_real(const char *path);
bool path_has_suffix(const char *path, const char *const *suffixes);
