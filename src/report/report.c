#include "report/report.h"

const ReportFormat report_formats[] = {
    {"text", report_text},
    {"markdown", report_markdown},
    {"html", report_html},
    {"junit", report_junit},
    {"sarif", report_sarif},
    {"elements", report_elements},
    {0},
};
