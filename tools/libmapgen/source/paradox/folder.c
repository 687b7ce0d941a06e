/* Finding the files of a Paradox map, and telling the games apart. */
#include "source/paradox/paradox.h"

#include "source/text/find.h"

/* `*path` is NULL if the folder has no such file. */
static mapgen_status find(const mg_paradox *map, const char **path, const char *folder,
                          const char *name)
{
    bool found;
    MG_TRY(mg_find_file(map->pool, path, &found, map->design->files, folder, mg_path_name(name),
                        map->report));
    *path = found && !mg_is_folder(map->design->files, *path) ? *path : NULL;
    return MAPGEN_OK;
}

/* Finds the file that default.map names under `key`, or else the one of the usual name. */
static mapgen_status find_named(const mg_paradox *map, const char **path, const char *folder,
                                const mg_script *index, const char *key, const char *usual)
{
    const mg_statement *named = mg_script_find(index, key);
    *path = NULL;
    if (named) {
        MG_TRY(find(map, path, folder, named->word));
    }
    return *path ? MAPGEN_OK : find(map, path, folder, usual);
}

/* A mod holds only the files that it changes, while its default.map names them all. */
static mapgen_status find_extra(const mg_paradox *map, const char **path, const char *folder,
                                const mg_script *index, const char *key, const char *usual)
{
    MG_TRY(find_named(map, path, folder, index, key, usual));
    const mg_statement *named = mg_script_find(index, key);
    if (*path || !named) {
        return MAPGEN_OK;
    }
    return mg_report(map->report, MG_NOTE("missing-file"),
                     "%s, line %d: names %s, which is not in the folder, so the map is built "
                     "without it. Copy it here from the game's own map folder.",
                     index->path, named->line, named->word);
}

static mapgen_status note_input(const mg_paradox *map, const char *path)
{
    return path ? MG_PUSH(map->pool, &map->design->inputs, path) : MAPGEN_OK;
}

static mapgen_status read_script(const mg_paradox *map, mg_script *script, const char *path)
{
    MG_TRY(note_input(map, path));
    return path ? mg_script_read(map->pool, script, map->design->files, path, map->report)
                : MAPGEN_OK;
}

static mapgen_status set_tile_layer(const mg_paradox *map, const char *folder, const char *picture)
{
    const char **layer = &map->design->layers[MG_TILES];
    if (mg_same_file(map->design->files, folder, map->design->layers_folder)) {
        *layer = mg_path_name(picture);
        return MAPGEN_OK;
    }
    const char *absolute;
    int error = mg_real_path(map->pool, &absolute, map->design->files, folder);
    if (error) {
        return mg_fail_reading(map->report, folder, error);
    }
    return mg_path_join(map->pool, layer, absolute, mg_path_name(picture));
}

/* The maps of Hearts of Iron and Europa Universalis wrap from east to west, and those of Crusader
 * Kings do not. */
static bool wraps(const mg_paradox *map, const mg_script *index)
{
    const mg_statement *said = mg_script_find(index, "wrap_x");
    if (said) {
        return mg_same_word(said->word, "yes");
    }
    return map->has_types || mg_script_find(index, "sea_starts") ||
           (map->has_header && !index->path);
}

static mapgen_status read_lists(mg_paradox *map, const char *folder, const mg_script *index)
{
    if (map->has_types) {
        return MAPGEN_OK;
    }
    if (!index->path) {
        MG_TRY(mg_report(map->report, MG_WARNING("no-default-map"),
                         "%s: has no default.map to say which provinces are seas, so all are "
                         "land. Copy that file here from the game's own map folder.",
                         folder));
    }
    const char *path;
    mg_script climate = {0};
    MG_TRY(find_extra(map, &path, folder, index, "climate", "climate.txt"));
    MG_TRY(read_script(map, &climate, path));
    MG_TRY(mg_paradox_apply_lists(map, index));
    return mg_paradox_apply_lists(map, &climate);
}

mapgen_status mg_paradox_read(mg_pool *pool, mg_design *design, const char *folder,
                              mapgen_report *report)
{
    mg_paradox map = {.pool = pool, .design = design, .report = report};
    const char *definitions;
    MG_TRY(find(&map, &definitions, folder, "definition.csv"));
    if (!definitions) {
        return MAPGEN_OK;
    }
    const char *path;
    mg_script index = {0};
    MG_TRY(find(&map, &path, folder, "default.map"));
    MG_TRY(read_script(&map, &index, path));
    MG_TRY(find_named(&map, &path, folder, &index, "provinces", "provinces.bmp"));
    if (!path) {
        MG_TRY(find(&map, &path, folder, "provinces.png"));
    }
    if (!path) {
        return mg_report(report, MG_WARNING("no-provinces-picture"),
                         "%s: is not read, since there is no provinces.bmp or provinces.png "
                         "beside it. If a mod lacks that picture, copy it here from the game.",
                         definitions);
    }
    MG_TRY(set_tile_layer(&map, folder, path));
    MG_TRY(note_input(&map, definitions));
    MG_TRY(mg_paradox_read_definitions(&map, definitions));
    MG_TRY(read_lists(&map, folder, &index));
    MG_TRY(mg_paradox_report_unused_lists(&map, &index));
    MG_TRY(find_extra(&map, &path, folder, &index, "adjacencies", "adjacencies.csv"));
    MG_TRY(note_input(&map, path));
    if (path) {
        MG_TRY(mg_paradox_read_adjacencies(&map, path));
    }
    design->is_paradox = true;
    design->table_path = definitions;
    design->unlisted = MG_UNLISTED_SCENERY;
    design->repair = false;
    design->wrap = wraps(&map, &index);
    design->separate_islands = true;
    design->split_coasts = false;
    return MAPGEN_OK;
}
