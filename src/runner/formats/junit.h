/* JUnit XML. Entities are not expanded: a document with a DTD is refused. */
#pragma once

#include "runner/results.h"

typedef struct {
    const char *class_name;
    const char *name;
    TestStatus status;
    /* Its failure's text and `type`; else NULL. */
    const char *message;
    const char *failure_type;
    bool retried;
    double seconds;
} JunitCase;

bool junit_parse(GBytes *xml, void (*take)(const JunitCase *each, void *data), void *data,
                 GError **error);
/* Adds a case to the results, under this name. */
Test *junit_add(Results *results, const char *unit, const char *name, const JunitCase *each);
/* As in "class.name". */
char *junit_full_name(const JunitCase *each);
