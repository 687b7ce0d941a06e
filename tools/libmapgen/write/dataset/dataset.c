#include "write/dataset/dataset.h"

#include "base/options.h"
#include "write/dataset/formats.h"

typedef struct format {
    const char *extension;
    bool y_up; /* for GIS tools, which would otherwise show the map upside down */
    mg_write_fn *write;
    mg_read_fn *read;
} format;

static const format formats[] = {
    {".db", false, mg_write_sqlite, mg_read_sqlite},
    {".sqlite", false, mg_write_sqlite, mg_read_sqlite},
    {".gpkg", true, mg_write_sqlite, mg_read_sqlite},
    {".json", false, mg_write_json, mg_read_json},
    {".geojson", true, mg_write_geojson, mg_read_json},
};

static const format *format_of(const char *path)
{
    for (int i = 0; i < MG_COUNT_OF(formats); i++) {
        if (mg_same_word(mg_path_extension(path), formats[i].extension)) {
            return &formats[i];
        }
    }
    return NULL;
}

bool mg_is_dataset(const mapgen_files *files, const char *path)
{
    return format_of(path) && !mg_is_folder(files, path);
}

mapgen_status mapgen_check_dataset_path(const char *path, mapgen_report *report)
{
    if (format_of(path)) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-format",
                   "%s: the name does not say which format to use. "
                   "End it in .db, .sqlite, .gpkg, .json or .geojson.",
                   path);
}

/* Refuses to replace any map.json that is not a dataset. The batch protects only this map's own. */
static mapgen_status protect_config(const mapgen_files *files, const char *path,
                                    mapgen_report *report)
{
    if (!mg_same_word(mg_path_name(path), "map.json") || !mg_exists(files, path) ||
        mg_file_starts_with(files, path, MG_JSON_DATASET_START)) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_BAD_CALL, "file-exists",
                   "%s: is no dataset, and may hold a map's settings, so it is not replaced. "
                   "Choose another name for the output, or remove that file.",
                   path);
}

typedef struct request {
    const mapgen_map *map;
    int threads;
    bool has_border_lines;
} request;

static mapgen_status write_rows(mg_rows *rows, const request *wanted, const mg_draft *draft,
                                mapgen_report *report)
{
    const format *chosen = format_of(draft->path);
    rows->lists_by_id = chosen->write == mg_write_sqlite;
    MG_TRY(mg_rows_make(rows, wanted->map, chosen->y_up));
    MG_TRY(mg_rows_add_lines(rows, wanted->has_border_lines));
    return chosen->write(rows, draft, report);
}

static mapgen_status fill_draft(const void *context, const mg_draft *draft, mapgen_report *report)
{
    const request *wanted = context;
    mg_rows rows = {.threads = wanted->threads};
    mapgen_status status = write_rows(&rows, wanted, draft, report);
    mg_pool_clear(&rows.pool);
    return status;
}

static mapgen_status add_dataset(const mapgen_map *map, const char *path,
                                 const mapgen_options *options, bool may_finish_later,
                                 mapgen_batch *batch, mapgen_report *report)
{
    const mg_draft *draft;
    MG_TRY(mapgen_check_dataset_path(path, report));
    MG_TRY(mg_batch_add(batch, path, MG_INPUTS_OF(map), &draft, report));
    MG_TRY(protect_config(mg_batch_files(batch), path, report));
    request wanted = {map, mg_options_threads(options),
                      map->has_border_lines || mg_options(options)->adds_border_lines};
    if (may_finish_later && wanted.threads > 1) {
        return mg_batch_fill_later(batch, draft, fill_draft, &wanted, sizeof wanted);
    }
    return fill_draft(&wanted, draft, report);
}

mapgen_status mapgen_write_dataset(const mapgen_map *map, const char *path,
                                   const mapgen_options *options, mapgen_batch *batch,
                                   mapgen_report *report)
{
    return mg_batch_end_call(batch, add_dataset(map, path, options, false, batch, report));
}

mapgen_status mapgen_start_dataset(const mapgen_map *map, const char *path,
                                   const mapgen_options *options, mapgen_batch *batch,
                                   mapgen_report *report)
{
    return mg_batch_end_call(batch, add_dataset(map, path, options, true, batch, report));
}

mapgen_status mg_dataset_load(mapgen_map *map, const mapgen_files *files, const char *path,
                              mapgen_report *report)
{
    MG_TRY(mapgen_check_dataset_path(path, report));
    const format *chosen = format_of(path);
    map->files = files;
    mg_loader loader = {.map = map, .report = report};
    MG_TRY(mg_copy(&map->pool, &loader.path, path));
    MG_TRY(MG_PUSH(&map->pool, &map->inputs, loader.path));
    mapgen_status status = chosen->read(&loader);
    if (status == MAPGEN_OK) {
        status = mg_load_finish(&loader);
    }
    mg_pool_clear(&loader.pool);
    return status;
}
