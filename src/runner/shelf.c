#include "runner/shelf.h"

#include "base/files.h"

#include <stdio.h>

struct Shelf {
    GPtrArray *products;
    bool stocked;
    unsigned swapped;
};

Shelf *shelf_new(void)
{
    Shelf *shelf = g_new0(Shelf, 1);
    shelf->products = strings_new();
    return shelf;
}

void shelf_free(Shelf *shelf)
{
    g_ptr_array_unref(shelf->products);
    g_free(shelf);
}

void shelf_add(Shelf *shelf, const char *product)
{
    if (!shelf->stocked && g_file_test(product, G_FILE_TEST_IS_REGULAR))
        strings_add_once(shelf->products, product);
}

static char *clean_twin(const char *product)
{
    return g_strconcat(product, ".mutate-clean", NULL);
}

bool shelf_stock(Shelf *shelf, GError **error)
{
    if (shelf->stocked)
        return true;
    FOR_EACH (char, product, shelf->products) {
        g_autofree char *twin = clean_twin(product);
        g_auto(Fd) from = open(product, O_RDONLY | O_CLOEXEC);
        g_auto(Fd) to = open(twin, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0777);
        if (from < 0 || to < 0 || !fd_copy(from, to))
            return fail_errno(error, "cannot keep a copy of %s", path_name(product));
    }
    shelf->stocked = true;
    return true;
}

bool shelf_is_stocked(const Shelf *shelf)
{
    return shelf->stocked;
}

static bool exchange(const char *product)
{
    g_autofree char *twin = clean_twin(product);
    return renameat2(AT_FDCWD, product, AT_FDCWD, twin, RENAME_EXCHANGE) == 0;
}

bool shelf_swap(Shelf *shelf)
{
    for (; shelf->swapped < shelf->products->len; shelf->swapped++)
        if (!exchange(shelf->products->pdata[shelf->swapped]))
            return false;
    return true;
}

bool shelf_swap_back(Shelf *shelf)
{
    bool restored = true;
    while (shelf->swapped) {
        const char *product = shelf->products->pdata[--shelf->swapped];
        if (!exchange(product)) {
            tree_remove(AT_FDCWD, product); /* so that the next build makes it again */
            restored = false;
        }
    }
    return restored;
}
