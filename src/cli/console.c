#include "cli/console.h"

#include "base/files.h"
#include "base/text.h"
#include "process/loop.h"
#include "report/report.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double REDRAW_SECONDS = 0.1;
static const double PLAIN_LINE_SECONDS = 10;

static struct {
    bool drawn;
    const char *activity;
    double shown_at;
    /* When the first mutant was judged, and how many had been then. */
    double paced_from;
    unsigned paced_count;
} progress;

static bool is_terminal(int fd)
{
    return isatty(fd) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void console_end_progress(void)
{
    if (progress.drawn)
        fputs("\r\033[K", stderr);
    memset(&progress, 0, sizeof progress);
}

void console_write(const char *text, size_t size)
{
    console_end_progress();
    fwrite(text, 1, size, stdout);
    fflush(stdout);
}

static bool in_github_actions(void)
{
    return g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0;
}

/* Source text, test names and messages must not pass for GitHub's workflow commands. */
static void put(FILE *stream, const char *text)
{
    static const char command[] = "^\\s*::|##\\[";
    bool risky = in_github_actions() &&
                 g_regex_match_simple(command, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    g_autofree char *token = risky ? g_uuid_string_random() : NULL;
    console_end_progress();
    if (risky)
        fprintf(stream, "::stop-commands::%s\n%s::%s::\n", token, text, token);
    else
        fputs(text, stream);
    fflush(stream);
}

void console_print(const char *text)
{
    put(stdout, text);
}

void console_complain(const char *text)
{
    put(stderr, text);
}

static void complain(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);
static void complain(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = text_printable(message, -1);
    g_autofree char *line = g_strconcat("mutate: ", safe, "\n", NULL);
    console_complain(line);
}

void console_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
}

ExitStatus console_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    return EXIT_INVALID;
}

ExitStatus console_fail_with(const GError *error)
{
    return console_fail("%s", error->message);
}

static void append_step_summary(const Record *record)
{
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    if (!path)
        return;
    g_autoptr(GString) summary = g_string_new(NULL);
    report_markdown(summary, record);
    g_auto(Fd) fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (fd < 0 || !fd_write(fd, summary->str, summary->len))
        console_warn("cannot write the step summary to %s", path);
}

void console_report(const Record *record)
{
    const char *no_colour = g_getenv("NO_COLOR");
    g_autoptr(GString) out = g_string_new(NULL);
    report_terminal(out, record, is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour));
    console_print(out->str);
}

bool console_publishes(void)
{
    return in_github_actions();
}

void console_publish(const Record *record)
{
    if (!in_github_actions())
        return;
    g_autoptr(GString) out = g_string_new(NULL);
    report_annotations(out, record);
    console_write(out->str, out->len);
    append_step_summary(record);
}

static char *time_left(unsigned judged, unsigned total, double now)
{
    if (!judged || judged < progress.paced_count || !progress.paced_count) {
        progress.paced_from = now;
        progress.paced_count = judged;
    }
    if (judged <= progress.paced_count || judged >= total)
        return g_strdup("");
    double each = (now - progress.paced_from) / (judged - progress.paced_count);
    g_autofree char *time = text_from_seconds(each * (total - judged));
    return g_strdup_printf(", about %s left", time);
}

void console_progress(const char *activity, unsigned judged, unsigned total)
{
    double now = loop_now();
    bool terminal = is_terminal(STDERR_FILENO);
    g_autofree char *left = time_left(judged, total, now);
    if (!progress.shown_at && !terminal)
        progress.shown_at = now;
    bool due = now - progress.shown_at >= (terminal ? REDRAW_SECONDS : PLAIN_LINE_SECONDS);
    if (!due && (!terminal || activity == progress.activity))
        return;
    progress.shown_at = now;
    progress.activity = activity;
    progress.drawn = terminal;
    g_autofree char *line = g_strdup_printf("%u of %u: %s%s", judged, total, activity, left);
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    if (terminal)
        fprintf(stderr, "\r\033[K%.*s", size.ws_col ? size.ws_col - 1 : 79, line);
    else
        fprintf(stderr, "%s\n", line);
}
