#include "process/family.h"

#include "base/files.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* Fields of /proc/PID/stat, counted from the one after the program's name. */
enum {
    STAT_FIRST_TIME = 11,
    STAT_LAST_TIME = 14,
    STAT_RESIDENT_PAGES = 21
};

/* Empty if it cannot be read, as when the process has just ended. */
static char *read_proc(const char *path)
{
    char *text;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

static void add_children(GArray *family, pid_t parent)
{
    g_autofree char *tasks = g_strdup_printf("/proc/%d/task", parent);
    g_autoptr(GPtrArray) threads = folder_list(AT_FDCWD, tasks);
    FOR_EACH (char, thread, threads) {
        g_autofree char *path = g_build_filename(tasks, thread, "children", NULL);
        g_autofree char *children = read_proc(path);
        char *at = children;
        for (pid_t child; (child = (pid_t)strtol(at, &at, 10)) > 0;)
            g_array_append_val(family, child);
    }
}

GArray *family_children(pid_t parent)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(pid_t));
    add_children(children, parent);
    return children;
}

GArray *family_list(pid_t ancestor)
{
    GArray *family = family_children(ancestor);
    for (unsigned i = 0; i < family->len; i++)
        add_children(family, g_array_index(family, pid_t, i));
    return family;
}

bool family_has(const GArray *family, pid_t pid)
{
    for (unsigned i = 0; i < family->len; i++)
        if (g_array_index(family, pid_t, i) == pid)
            return true;
    return false;
}

static void add_usage(Usage *usage, pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *line = read_proc(path);
    const char *name_end = strrchr(line, ')');
    g_auto(GStrv) fields = g_strsplit(name_end ? name_end + 2 : "", " ", STAT_RESIDENT_PAGES + 2);
    if (g_strv_length(fields) <= STAT_RESIDENT_PAGES)
        return;
    for (int i = STAT_FIRST_TIME; i <= STAT_LAST_TIME; i++)
        usage->cpu_seconds += g_ascii_strtod(fields[i], NULL) / (double)sysconf(_SC_CLK_TCK);
    usage->resident_bytes +=
        g_ascii_strtoull(fields[STAT_RESIDENT_PAGES], NULL, 10) * getpagesize();
}

Usage family_usage(pid_t ancestor)
{
    g_autoptr(GArray) family = family_list(ancestor);
    Usage usage = {.processes = family->len};
    add_usage(&usage, ancestor);
    usage.resident_bytes = 0;
    for (unsigned i = 0; i < family->len; i++)
        add_usage(&usage, g_array_index(family, pid_t, i));
    return usage;
}

void family_signal(pid_t ancestor, int number, unsigned spared_generations)
{
    g_autoptr(GArray) family =
        spared_generations ? family_children(ancestor) : family_list(ancestor);
    for (unsigned i = 0; i < family->len; i++) {
        pid_t pid = g_array_index(family, pid_t, i);
        if (spared_generations)
            family_signal(pid, number, spared_generations - 1);
        else
            kill(pid, number);
    }
}

/* The number that follows `label` in a file, or 0. */
static guint64 number_after(const char *path, const char *label)
{
    g_autofree char *text = read_proc(path);
    const char *at = strstr(text, label);
    return at ? g_ascii_strtoull(at + strlen(label), NULL, 10) : 0;
}

guint64 machine_free_memory(void)
{
    guint64 available = number_after("/proc/meminfo", "MemAvailable:") << 10;
    guint64 quota = number_after("/sys/fs/cgroup/memory.max", "");
    return quota ? MIN(available, quota) : available;
}

unsigned machine_cores(void)
{
    cpu_set_t allowed;
    unsigned cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                         ? (unsigned)CPU_COUNT(&allowed)
                         : g_get_num_processors();
    guint64 quota = number_after("/sys/fs/cgroup/cpu.max", "");
    guint64 period = number_after("/sys/fs/cgroup/cpu.max", " ");
    return quota && period ? CLAMP((unsigned)(quota / period), 1, cores) : cores;
}

unsigned machine_threads(void)
{
    return (unsigned)number_after("/proc/loadavg", "/");
}
