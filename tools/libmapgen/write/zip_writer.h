/* Writing a zip whose bytes depend on nothing but its entries. */
#ifndef MG_ZIP_WRITER_H
#define MG_ZIP_WRITER_H

#include "write/batch.h"

typedef struct mg_zip_entry {
    const char *name;
    const void *bytes;
    size_t size;
    bool is_stored; /* rather than deflated */
} mg_zip_entry;

typedef MG_ARRAY(mg_zip_entry) mg_zip_entries;

/* The entries go into the draft in order, dated 1 January 1980. */
mapgen_status mg_write_zip(const mg_draft *draft, const mg_zip_entry *entries, int count,
                           mapgen_report *report);

#endif
