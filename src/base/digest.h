/* SHA-256, in hexadecimal. */
#pragma once

#include "base/base.h"

typedef struct {
    char hex[65];
} Digest;

Digest digest_of(const void *data, size_t size);
Digest digest_of_bytes(GBytes *bytes);
