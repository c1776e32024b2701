#include "base/digest.h"

#include <openssl/evp.h>

Digest digest_of(const void *data, size_t size)
{
    unsigned char sum[EVP_MAX_MD_SIZE];
    unsigned length;
    if (!EVP_Digest(data, size, sum, &length, EVP_sha256(), NULL))
        g_error("libcrypto offers no SHA-256");
    Digest digest = {0};
    for (size_t i = 0; i < length; i++)
        g_snprintf(digest.hex + 2 * i, 3, "%02x", sum[i]);
    return digest;
}

Digest digest_of_bytes(GBytes *bytes)
{
    return digest_of(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}
