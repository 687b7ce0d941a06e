/* Finding the cache's folder, and keeping it within its limits. */
#ifndef MG_CACHE_FOLDER_H
#define MG_CACHE_FOLDER_H

#include "picture/cache/cache.h"

/* The name of each of the cache's files begins with so many hex digits. Others are left alone. */
#define MG_KEY_DIGITS 32

/* A descriptor, which the caller closes, or -1 if there is no folder that is the user's alone. */
int mg_cache_folder_open(bool may_create);
/* Removes the files that were used longest ago, until one of `size` bytes has room. */
void mg_cache_folder_make_room(int folder, mg_cache_limits limits, size_t size);

#endif
