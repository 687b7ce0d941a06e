#include "start/init/starter.h"

#include "base/write.h"
#include "source/design/config.h"
#include "source/text/json_edit.h"

#include <string.h>

static const char defaults[] = "  \"unlisted\": \"area\",\n"
                               "  \"repair\": true,\n"
                               "  \"min_border\": 1,\n"
                               "  \"wrap\": false,\n"
                               "  \"coastal\": \"derived\",\n"
                               "  \"islands\": \"sea\",\n"
                               "  \"split_coasts\": true,\n"
                               "  \"links\": [],\n"
                               "  \"powers\": []";

mapgen_status mg_write_config(const char *path, const char *name, const mg_strings *retired_ids,
                              mapgen_batch *batch, mapgen_report *report)
{
    const mg_draft *draft;
    MG_TRY(mg_batch_add(batch, path, NULL, &draft, report));
    fprintf(draft->file, "{\n  \"format\": %d,\n", MG_DESIGN_FORMAT);
    if (name && *name && mg_is_utf8(name, strlen(name))) {
        fputs("  \"name\": ", draft->file);
        mg_write_text(&(mg_writer){.file = draft->file}, NULL, name);
        fputs(",\n", draft->file);
    }
    fputs(defaults, draft->file);
    for (int i = 0; i < retired_ids->count; i++) {
        fprintf(draft->file, "%s\"%s\"", i ? ", " : ",\n  \"retired_ids\": [", retired_ids->at[i]);
    }
    fputs(retired_ids->count ? "]\n}\n" : "\n}\n", draft->file);
    return MAPGEN_OK;
}

mapgen_status mg_retire_ids(mg_pool *pool, const mapgen_files *files, const char *path,
                            const mg_strings *ids, mapgen_batch *batch, mapgen_report *report)
{
    mg_text items = {0};
    for (int i = 0; i < ids->count; i++) {
        MG_TRY(mg_append(pool, &items, "%s\"%s\"", i ? ", " : "", ids->at[i]));
    }
    mg_text_file file;
    mg_text edited = {0};
    MG_TRY(mg_text_read(pool, &file, files, path, MG_CAREFUL, report));
    MG_TRY(mg_json_add_to_list(pool, &edited, &file, "retired_ids", items.at, report));
    return mg_rewrite_text(pool, file, &edited, batch, report);
}
