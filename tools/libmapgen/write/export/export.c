/* The formats that mapgen_export writes. */
#include "write/export/export.h"

#include "base/options.h"
#include "model/letters.h"
#include "write/export/losses.h"

#include <string.h>

typedef struct exporter {
    const char *name;
    mg_export_fn *write;
    const char *file; /* its name, if the output is a folder. NULL for a format of several files */
    bool y_up;
    unsigned losses; /* what it has no place for */
} exporter;

static const exporter formats[] = {
    {"chicanery", mg_export_chicanery, .y_up = true,
     .losses = MG_CHANGES_PLAY | MG_LOSES_SCENERY | MG_LOSES_NAMES | MG_LOSES_CODES |
               MG_LOSES_GROUP_NAMES | MG_LOSES_POWER_NAMES | MG_LOSES_POWER_COLORS |
               MG_LOSES_PROPERTIES | MG_LOSES_COASTS | MG_LOSES_BARRED_MOVES | MG_LOSES_HOMES |
               MG_LOSES_IMPASSABLE | MG_LOSES_VARIANT | MG_LOSES_CONVOYS},
    {"diplomacy", mg_export_diplomacy, "game.map",
     .losses = MG_CHANGES_PLAY | MG_LOSES_SHAPES | MG_LOSES_GROUPS | MG_LOSES_POWER_COLORS |
               MG_LOSES_PROPERTIES | MG_LOSES_FORTS | MG_LOSES_HUBS | MG_LOSES_ISLANDS |
               MG_LOSES_PLAIN_OWNERS | MG_LOSES_CALENDAR | MG_LOSES_ONE_WAY | MG_LOSES_BONUSES},
    {"diplicity", mg_export_diplicity,
     .losses = MG_CHANGES_PLAY | MG_LOSES_GROUPS | MG_LOSES_PROPERTIES | MG_LOSES_FORTS |
               MG_LOSES_HUBS | MG_LOSES_ISLANDS | MG_LOSES_PLAIN_OWNERS | MG_LOSES_ONE_WAY |
               MG_LOSES_CONVOYS | MG_LOSES_BONUSES},
    {"webdiplomacy", mg_export_webdiplomacy,
     .losses = MG_CHANGES_PLAY | MG_LOSES_GROUPS | MG_LOSES_PROPERTIES | MG_LOSES_FORTS |
               MG_LOSES_HUBS | MG_LOSES_ISLANDS | MG_LOSES_SEASON_COUNT | MG_LOSES_CONVOYS |
               MG_LOSES_BONUSES},
    {"domination", mg_export_domination,
     .losses = MG_CHANGES_PLAY | MG_LOSES_CODES | MG_LOSES_PROPERTIES | MG_LOSES_SEAS |
               MG_LOSES_START | MG_LOSES_ISLANDS | MG_LOSES_ONE_WAY | MG_LOSES_YEAR |
               MG_LOSES_CALENDAR | MG_LOSES_GAME_RULES},
    {"triplea", mg_export_triplea,
     .losses = MG_CHANGES_PLAY | MG_LOSES_CODES | MG_LOSES_GROUPS | MG_LOSES_PROPERTIES |
               MG_LOSES_COASTS | MG_LOSES_SHORE_MOVES | MG_LOSES_FORTS | MG_LOSES_ISLANDS |
               MG_LOSES_YEAR | MG_LOSES_CALENDAR | MG_LOSES_ONE_WAY | MG_LOSES_CONVOYS},
    {"svg", mg_export_svg, "map.svg",
     .losses = MG_LOSES_POWER_NAMES | MG_LOSES_COASTS | MG_LOSES_NEUTRALS},
    {"dot", mg_export_dot, "borders.dot",
     .losses = MG_LOSES_SHAPES | MG_LOSES_GROUP_NAMES | MG_LOSES_POWER_NAMES | MG_LOSES_COASTS |
               MG_LOSES_NEUTRALS | MG_LOSES_BONUSES},
    {"topojson", mg_export_topojson, "map.topojson",
     .losses = MG_LOSES_POWER_NAMES | MG_LOSES_POWER_COLORS | MG_LOSES_COASTS |
               MG_LOSES_BARRED_MOVES | (MG_LOSES_VARIANT & ~MG_LOSES_BONUSES)},
    {"idmap", mg_export_idmap, "idmap.png", .losses = 0}, /* it goes with the dataset */
};

const char *mapgen_export_format(size_t index)
{
    return index < (size_t)MG_COUNT_OF(formats) ? formats[index].name : NULL;
}

mapgen_status mg_export_draft(mg_export *job, const char *name, const mg_draft **draft)
{
    const char *path = job->path;
    if (name && *path) {
        MG_TRY(mg_path_join(job->pool, &path, job->path, name));
    }
    return mg_batch_add(job->batch, path, &job->inputs, draft, job->report);
}

mapgen_status mg_export_open(mg_export *job, const char *name, FILE **file)
{
    const mg_draft *draft;
    MG_TRY(mg_export_draft(job, name, &draft));
    *file = draft->file;
    return MAPGEN_OK;
}

mapgen_status mg_export_copy_map(mg_export *job, mapgen_map **copy, const mapgen_map *map)
{
    MG_TRY(MG_NEW(job->pool, *copy, 1));
    **copy = *map;
    MG_TRY(MG_NEW(job->pool, (*copy)->areas.at, map->areas.count));
    for (int i = 0; i < map->areas.count; i++) {
        (*copy)->areas.at[i] = map->areas.at[i];
    }
    return MAPGEN_OK;
}

void mg_export_put_neighbors(const mg_export *job, mg_writer *json, const char *key, int area)
{
    mg_write_open(json, key, '[');
    for (int i = 0; i < job->neighbors[area].count; i++) {
        mg_write_text(json, NULL, job->map->areas.at[mg_export_neighbor(job, area, i)].id);
    }
    mg_write_close(json, ']');
}

bool mg_export_can_move(const mg_export *job, mg_unit unit, int from, int to)
{
    return mg_map_way_between(job->map, unit, from, to) & (from < to ? MG_A_TO_B : MG_B_TO_A);
}

static void extend(mg_span *span, int row)
{
    span->first = span->count ? span->first : row;
    span->count++;
}

static mapgen_status index_rows(mg_export *job)
{
    MG_TRY(MG_NEW(job->pool, job->neighbors, job->map->areas.count));
    MG_TRY(MG_NEW(job->pool, job->moves, job->map->areas.count));
    const mg_adjacency_row *adjacency = job->rows.at[MG_ADJACENCY_TABLE];
    for (int i = 0; i < job->rows.count[MG_ADJACENCY_TABLE]; i++) {
        extend(&job->neighbors[adjacency[i].a], i);
    }
    const mg_move_row *moves = job->rows.at[MG_MOVES_TABLE];
    for (int i = 0; i < job->rows.count[MG_MOVES_TABLE]; i++) {
        extend(&job->moves[moves[i].from], i);
    }
    return MAPGEN_OK;
}

/* A format of one file may be given a folder, but not the other way round. */
static mapgen_status settle_path(const exporter *chosen, mg_export *job)
{
    const char *path = job->path;
    if (mg_is_folder(mg_batch_files(job->batch), path) || (*path && !*mg_path_name(path))) {
        return chosen->file ? mg_path_join(job->pool, &job->path, path, chosen->file) : MAPGEN_OK;
    }
    const char *extension = mg_path_extension(path);
    bool is_file = mg_exists(mg_batch_files(job->batch), path) ||
                   mg_is_among(extension, strlen(extension), ".json .geojson .xml .txt .zip");
    if (!chosen->file && is_file) {
        return MG_FAIL(job->report, MAPGEN_BAD_CALL, "unwritable-file",
                       "%s: is the name of a file, but the %s format is several files. Name a "
                       "folder for them.",
                       path, chosen->name);
    }
    return MAPGEN_OK;
}

/* Gives the job a map that shares all but its moves with the true one, and is never freed as one.
 */
static mapgen_status make_moves_two_way(mg_export *job)
{
    mapgen_map *copy;
    MG_TRY(MG_NEW(job->pool, copy, 1));
    *copy = *job->map;
    MG_TRY(MG_NEW(job->pool, copy->moves.at, copy->moves.count));
    for (int i = 0; i < copy->moves.count; i++) {
        copy->moves.at[i] = job->map->moves.at[i];
        copy->moves.at[i].way = MG_BOTH_WAYS;
    }
    job->map = copy;
    return MAPGEN_OK;
}

/* A caller may export with other options than it opened the map with. */
static mapgen_status list_inputs(mg_export *job)
{
    job->inputs.files = job->map->files;
    for (int i = 0; i < job->map->inputs.count; i++) {
        MG_TRY(MG_PUSH(job->pool, &job->inputs.paths, job->map->inputs.at[i]));
    }
    return mg_options_list_files(job->pool, &job->inputs.paths, job->options);
}

static mapgen_status write_as(const exporter *chosen, mg_export *job)
{
    job->format = chosen->name;
    job->pool = &job->rows.pool;
    const mapgen_map *map = job->map;
    MG_TRY(list_inputs(job));
    MG_TRY(settle_path(chosen, job));
    MG_TRY(chosen->losses & MG_LOSES_ONE_WAY ? make_moves_two_way(job) : MAPGEN_OK);
    MG_TRY(mg_rows_make(&job->rows, job->map, chosen->y_up));
    MG_TRY(index_rows(job));
    MG_TRY(chosen->write(job));
    job->map = map; /* as it was, without any stand-in powers */
    return mg_report_losses(job, chosen->losses);
}

static mapgen_status refuse_format(mg_pool *pool, const char *name, mapgen_report *report)
{
    const char *names[MG_COUNT_OF(formats)];
    mg_text list = {0};
    for (int i = 0; i < MG_COUNT_OF(formats); i++) {
        names[i] = formats[i].name;
        MG_TRY(mg_append(pool, &list, "%s%s", i ? ", " : "", names[i]));
    }
    const char *nearest = mg_nearest_word(names, MG_COUNT_OF(formats), name);
    return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-format",
                   "\"%s\" is no export format.%s%s%s Choose one of %s.", name, MG_SUGGEST(nearest),
                   list.at);
}

mapgen_status mapgen_export(const mapgen_map *map, const char *format, const char *path,
                            const mapgen_options *options, mapgen_batch *batch,
                            mapgen_report *report)
{
    mg_announce(options, "exporting");
    const exporter *chosen = NULL;
    for (int i = 0; i < MG_COUNT_OF(formats); i++) {
        chosen = mg_same_word(formats[i].name, format) ? &formats[i] : chosen;
    }
    mg_export job = {
        .map = map, .path = path, .options = options, .batch = batch, .report = report};
    mapgen_status status =
        chosen ? write_as(chosen, &job) : refuse_format(&job.rows.pool, format, report);
    mg_pool_clear(&job.rows.pool);
    return mg_batch_end_call(batch, status);
}
