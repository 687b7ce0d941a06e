/* map.json's "accept" as a dataset holds it: one JSON text, so that its checks say the same. */
#include "inspect/check/check.h"

#include "base/stream.h"
#include "base/write.h"
#include "source/text/json.h"

static void write_entry(mg_writer *json, const mg_acceptance *entry)
{
    mg_write_open(json, NULL, '{');
    mg_write_text(json, "code", entry->code);
    if (entry->areas.count > 0) {
        mg_write_open(json, "areas", '[');
        for (int i = 0; i < entry->areas.count; i++) {
            mg_write_text(json, NULL, entry->areas.at[i]);
        }
        mg_write_close(json, ']');
    }
    mg_write_close(json, '}');
}

mapgen_status mg_store_acceptances(mapgen_map *map, const mg_acceptances *entries)
{
    mg_stream stream;
    MG_TRY(mg_stream_open(&map->pool, &stream));
    mg_writer json = {.file = stream.file};
    mg_write_open(&json, NULL, '[');
    for (int i = 0; i < entries->count; i++) {
        write_entry(&json, &entries->at[i]);
    }
    mg_write_close(&json, ']');
    MG_TRY(mg_stream_close(&stream, MAPGEN_OK));
    map->accept = stream.bytes.at;
    return MAPGEN_OK;
}

/* A code that only a later version knows is kept, and matches nothing. */
static mapgen_status read_entry(mg_pool *pool, mg_acceptances *entries, const mg_json *value)
{
    const mg_json *code = mg_json_member(value, "code");
    const mg_json *areas = mg_json_member(value, "areas");
    if (!code || code->type != MG_JSON_STRING ||
        (areas && (areas->type != MG_JSON_ARRAY || areas->count == 0))) {
        return MAPGEN_BAD_INPUT;
    }
    mg_acceptance entry = {.code = code->text};
    for (int i = 0; areas && i < areas->count; i++) {
        if (areas->items[i].type != MG_JSON_STRING) {
            return MAPGEN_BAD_INPUT;
        }
        MG_TRY(MG_PUSH(pool, &entry.areas, areas->items[i].text));
    }
    return MG_PUSH(pool, entries, entry);
}

static mapgen_status read_entries(mg_pool *pool, mg_acceptances *entries, const char *text,
                                  mapgen_report *ignored)
{
    mg_json_file file;
    MG_TRY(mg_json_parse(pool, &file, "accept", text, ignored));
    if (file.faults > 0 || file.root.type != MG_JSON_ARRAY ||
        file.root.count > MG_MOST_ACCEPTANCES) {
        return MAPGEN_BAD_INPUT;
    }
    for (int i = 0; i < file.root.count; i++) {
        MG_TRY(read_entry(pool, entries, &file.root.items[i]));
    }
    return MAPGEN_OK;
}

mapgen_status mg_load_acceptances(mg_pool *pool, mg_acceptances *entries, const mapgen_map *map,
                                  const char *path, mapgen_report *report)
{
    mapgen_report ignored = {0};
    mapgen_status status = read_entries(pool, entries, map->accept, &ignored);
    mg_pool_clear(&ignored.pool);
    if (status == MAPGEN_OK || status == MAPGEN_NO_MEMORY) {
        return status;
    }
    return MG_FAIL(report, MAPGEN_BAD_INPUT, "damaged-dataset",
                   "%s, meta: accept is not a JSON list of at most %d accepted findings. Build "
                   "the dataset again from its layers.",
                   path, MG_MOST_ACCEPTANCES);
}
