/* What the user changes in the checkout while a round runs in private workspaces. */
#pragma once

#include "spec/source.h"

typedef struct Checkout Checkout;

Checkout *checkout_watch(const Sources *sources);
void checkout_free(Checkout *checkout);
/* Looks for new changes, and fails if one of the round's files is not as it was. The last look
 * should be `thorough`. */
bool checkout_look(Checkout *checkout, bool thorough, GError **error);
/* Every path that has been written, even if it was put back, from the repository's root. */
const GPtrArray *checkout_changes(const Checkout *checkout);
