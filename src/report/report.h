/* Every way to show a record. A record may be someone else's, so all its text is only text. */
#pragma once

#include "record/record.h"

typedef struct {
    const char *name;
    void (*write)(GString *out, const Record *record);
} ReportFormat;

/* Ends with a NULL name. */
extern const ReportFormat report_formats[];

void report_terminal(GString *out, const Record *record, bool colour);
void report_text(GString *out, const Record *record);
void report_markdown(GString *out, const Record *record);
void report_html(GString *out, const Record *record);
void report_junit(GString *out, const Record *record);
void report_sarif(GString *out, const Record *record);
void report_elements(GString *out, const Record *record);
/* GitHub Actions' workflow commands, which put a note on each survivor's line. */
void report_annotations(GString *out, const Record *record);
