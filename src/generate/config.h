/* The gate's mutate.yaml. Once it is read, its paths start at the repository's root. */
#pragma once

#include "generate/exemption.h"

#define CONFIG_NAME "mutate.yaml"

typedef struct {
    /* NULL if there is none. Then `folder` is where one would go. */
    char *path;
    char *folder;
    /* Its run keys and its tests. */
    Spec *spec;
    GPtrArray *features;
    GPtrArray *exclude;
    GPtrArray *rule_paths;
    /* The Sources of the rules. */
    GPtrArray *rules;
    GPtrArray *exemptions;
    /* Only while it is being read. */
    const Node *tests_node;
    const Node *exempt_node;
} Config;

extern const Field config_fields[];

/* The path of the config in a folder or the nearest one above it, or NULL. */
char *config_find(const char *root, const char *folder);
/* `path` may be NULL. It reads the files that the config names into `sources`. */
Config *config_read(const char *path, const char *folder, Sources *sources, Problems *problems);
Config *config_parse(GBytes *bytes, const char *folder, Sources *sources, Problems *problems);
void config_free(Config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_free)

bool config_excludes(const Config *config, const char *path);
bool config_lists_test(const Config *config, const char *path);
