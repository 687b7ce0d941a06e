/* The encodings and delimiters that release 1.0.0 guesses for what a spreadsheet has saved.
 *
 * They are here only because released inputs must go on working, and this file does not grow. A new
 * reader takes UTF-8 and commas, and tells the user to save the file that way. */
#ifndef MG_LEGACY_H
#define MG_LEGACY_H

#include "source/text/decode.h"

typedef struct mg_decoded {
    mg_text text;    /* UTF-8, as far as the bytes could be decoded */
    mg_bytes rest;   /* what could not */
    int first_guess; /* the offset in `text` of the first line read as Windows-1252, or MG_NONE */
} mg_decoded;

/* Decodes UTF-8, UTF-16, UTF-32 or Windows-1252, and sets the file's `encoding` and `has_mark`.
 * A NUL follows the bytes. The text is either in them or owned by the pool. */
mapgen_status mg_legacy_decode(mg_pool *pool, mg_decoded *decoded, mg_text_file *file,
                               mg_bytes bytes, mg_decoding decoding);
/* The bytes of `file` in its own encoding, owned by the pool. */
mapgen_status mg_legacy_encode(mg_pool *pool, mg_bytes *bytes, const mg_text_file *file);

/* For a field of a vector file: unless `*text` is UTF-8, points it at a copy that the pool owns,
 * decoded from Windows-1252. Bytes that have no meaning there are dropped. */
mapgen_status mg_legacy_decode_field(mg_pool *pool, const char **text);

/* The delimiters that a table may have, likeliest first, as static text. A first line such as
 * `sep=;` names the only one, and `*start` is then the offset of that line's end; otherwise 0. */
const char *mg_legacy_delimiters(const char *text, int *start);

#endif
