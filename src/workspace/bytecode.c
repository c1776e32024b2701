#include "workspace/bytecode.h"

#include "base/files.h"

#include <unistd.h>

void bytecode_forget(int folder, const char *name)
{
    if (!g_str_has_suffix(name, ".py"))
        return;
    g_autofree char *stem = g_strndup(name, strlen(name) - strlen("py"));
    g_auto(Fd) cache =
        openat(folder, "__pycache__", O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    g_autoptr(GPtrArray) names = folder_list(cache, ".");
    FOR_EACH (char, cached, names)
        if (g_str_has_prefix(cached, stem))
            unlinkat(cache, cached, 0);
}
