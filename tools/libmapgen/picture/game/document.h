/* JSON that a program wrote. It may be large, and may hold several values in a row, so it is
 * walked with a cursor and only the wanted part becomes a tree. */
#ifndef MG_DOCUMENT_H
#define MG_DOCUMENT_H

#include "source/text/decode.h"
#include "source/text/json.h"
#include "write/dataset/json/cursor.h"

typedef struct mg_document {
    mg_json_file *file;    /* borrowed; it takes the faults */
    mg_json_cursor cursor; /* its functions fail without a word: see mg_document_explain */
    mapgen_report unheard;
    const char *outermost; /* the start of the value that the cursor is in */
    mg_caret place;
    int values; /* in the tree being read */
} mg_document;

/* The pool owns the trees, and the text must outlive the document. */
void mg_document_open(mg_document *document, mg_pool *pool, mg_json_file *file, const char *text);
void mg_document_close(mg_document *document);

/* Passes a status on, and reports the syntax error if the cursor met one. */
mapgen_status mg_document_explain(mg_document *document, mapgen_status status);
/* The line and column of a place in the text. */
mg_caret mg_document_place(mg_document *document, const char *at);

/* Reads the value at the cursor. A repeated key is a fault. */
mapgen_status mg_document_tree(mg_document *document, mg_json *tree);

#endif
