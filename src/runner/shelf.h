/* Keeps the programs of the clean build beside a mutant's, so that a kill is confirmed by
 * swapping files and not by building twice more. */
#pragma once

#include "base/base.h"

typedef struct Shelf Shelf;

Shelf *shelf_new(void);
void shelf_free(Shelf *shelf);
void shelf_add(Shelf *shelf, const char *product);
/* Copies the products, the first time that it is called. They must be clean then. */
bool shelf_stock(Shelf *shelf, GError **error);
bool shelf_is_stocked(const Shelf *shelf);
/* Puts the clean products in place of the last build's. Call `shelf_swap_back` even if it fails. */
bool shelf_swap(Shelf *shelf);
bool shelf_swap_back(Shelf *shelf);
