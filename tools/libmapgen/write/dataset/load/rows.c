/* Adding each row to the map, once it meets the model's invariants. */
#include "model/power_colors.h"
#include "source/design.h"
#include "source/text/cells.h"
#include "source/text/json.h"
#include "write/dataset/load/loader.h"

#include <limits.h>
#include <string.h>

/* `key` must live as long as the loader. */
static mapgen_status claim_key(mg_loader *loader, const char *key)
{
    int earlier;
    MG_TRY(mg_load_find(loader, loader->table, key, &earlier));
    if (earlier != MG_NONE) {
        return mg_load_refuse_row(loader, "it repeats row %d", earlier + 1);
    }
    return mg_names_add(&loader->pool, &loader->rows_by_key[loader->table], key, loader->row_index);
}

static bool lists_seasons(const mg_json *list)
{
    bool fits = list->type == MG_JSON_ARRAY && list->count > 0 && list->count <= MG_MOST_SEASONS;
    for (int i = 0; fits && i < list->count; i++) {
        fits = list->items[i].type == MG_JSON_STRING && *list->items[i].text;
    }
    return fits;
}

static mapgen_status add_seasons(mg_loader *loader, const char *text)
{
    mapgen_map *map = loader->map;
    mapgen_report ignored = {0};
    mg_json_file file;
    mapgen_status status = mg_json_parse(&loader->pool, &file, "game_seasons", text, &ignored);
    mg_pool_clear(&ignored.pool);
    if (status != MAPGEN_OK || !lists_seasons(&file.root)) {
        return status == MAPGEN_NO_MEMORY ? status : mg_load_pass_over(loader, "game_seasons");
    }
    for (int i = 0; i < file.root.count; i++) {
        MG_TRY(mg_push_copy(&map->pool, &map->game.seasons, file.root.items[i].text));
    }
    return MAPGEN_OK;
}

static mapgen_status add_meta(mg_loader *loader, mg_meta_row meta)
{
    if (meta.width < 1 || meta.height < 1 || meta.width > MAPGEN_MAX_SIDE ||
        meta.height > MAPGEN_MAX_SIDE) {
        return mg_load_refuse_row(loader, "width and height must be from 1 to %d", MAPGEN_MAX_SIDE);
    }
    mg_georeference_text place = meta.georeference;
    mg_bounds bounds;
    if (!place.crs != !place.extent || (place.extent && !mg_bounds_parse(place.extent, &bounds))) {
        return mg_load_refuse_row(loader, "a crs needs an extent such as -180,-90,180,90, and an "
                                          "extent needs a crs");
    }
    loader->map->georeference = place;
    loader->map->accept = meta.accept;
    loader->map->art = meta.art;
    loader->map->name = meta.name;
    loader->map->width = (int)meta.width;
    loader->map->height = (int)meta.height;
    loader->map->wrap = meta.wrap;
    loader->map->game = meta.game;
    loader->one_way_moves = meta.one_way_moves.value;
    loader->y_up = meta.y_up;
    loader->is_smooth = meta.smooth;
    loader->map->has_border_lines = meta.border_lines;
    return meta.seasons ? add_seasons(loader, meta.seasons) : MAPGEN_OK;
}

/* The one that the latest polygon belongs to, or MG_NONE. */
static int latest_face(const mapgen_map *map)
{
    const mg_ints *faces = &map->mesh.face_of_piece;
    return faces->count ? faces->at[faces->count - 1] : MG_NONE;
}

static mapgen_status add_area(mg_loader *loader, mg_area area)
{
    mapgen_map *map = loader->map;
    int count = map->areas.count;
    if (area.kind == MG_TILE && count > 0 && map->areas.at[count - 1].kind == MG_SEA) {
        return mg_load_refuse_row(loader, "a tile comes after a sea");
    }
    if (area.kind == MG_SEA && (area.province != MG_NONE || area.region != MG_NONE)) {
        return mg_load_refuse_row(loader, "a sea has a province or a region");
    }
    if (strlen(area.id) > MG_MAX_KEY_BYTES) {
        return mg_load_refuse_row(loader, "id is longer than the limit of %d bytes",
                                  MG_MAX_KEY_BYTES);
    }
    if (!loader->is_smooth && latest_face(map) != count) {
        return mg_load_refuse_row(loader, "geom is empty");
    }
    area.export_code = NULL; /* made again, to suit names that were edited */
    MG_TRY(claim_key(loader, area.id));
    MG_TRY(MG_PUSH(&loader->pool, &loader->seas_of_areas, loader->of_sea));
    return MG_PUSH(&map->pool, &map->areas, area);
}

/* `*pair` is the index of the pair if this row is its way back, and MG_NONE if it is new. */
static mapgen_status add_direction(mg_loader *loader, mg_pairs *pairs, int from, int to, int *pair)
{
    *pair = mg_hash_get(&pairs->pair_by_ends, mg_pair_key(to, from));
    if (mg_hash_get(&pairs->pair_by_ends, mg_pair_key(from, to)) != MG_NONE ||
        (*pair != MG_NONE && pairs->lone_rows.at[*pair] == MG_NONE)) {
        return mg_load_refuse_row(loader, "it repeats an earlier row");
    }
    if (*pair != MG_NONE) {
        pairs->lone_rows.at[*pair] = MG_NONE;
        return MAPGEN_OK;
    }
    MG_TRY(mg_hash_put(&loader->pool, &pairs->pair_by_ends, mg_pair_key(from, to),
                       pairs->lone_rows.count));
    return MG_PUSH(&loader->pool, &pairs->lone_rows, loader->row_index);
}

static mapgen_status add_border(mg_loader *loader, mg_adjacency_row row)
{
    mapgen_map *map = loader->map;
    if (row.a == row.b || row.length > INT_MAX) {
        return mg_load_refuse_row(loader, "no such border can be");
    }
    int pair;
    MG_TRY(add_direction(loader, &loader->borders, row.a, row.b, &pair));
    if (pair == MG_NONE) {
        mg_border added = {mg_min(row.a, row.b), mg_max(row.a, row.b), (int)row.length,
                           row.is_link};
        return MG_PUSH(&map->pool, &map->borders, added);
    }
    const mg_border *other = &map->borders.at[pair];
    if (other->length != row.length || other->is_link != row.is_link) {
        return mg_load_refuse_row(loader, "it disagrees with the row for the way back");
    }
    return MAPGEN_OK;
}

static mapgen_status add_coast(mg_loader *loader, mg_coast coast)
{
    mapgen_map *map = loader->map;
    if (map->coasts.count > 0 && map->coasts.at[map->coasts.count - 1].area > coast.area) {
        return mg_load_refuse_row(loader, "the coasts are not in the order of their areas");
    }
    const char *key;
    MG_TRY(mg_format(&loader->pool, &key, "%d/%s", coast.area, coast.name));
    MG_TRY(claim_key(loader, key));
    return MG_PUSH(&map->pool, &map->coasts, coast);
}

/* `*coast` is MG_NONE for no name. */
static mapgen_status find_coast(mg_loader *loader, int area, const char *name, int *coast)
{
    *coast = MG_NONE;
    if (!name) {
        return MAPGEN_OK;
    }
    const char *key;
    MG_TRY(mg_format(&loader->pool, &key, "%d/%s", area, name));
    MG_TRY(mg_load_find(loader, MG_COASTS_TABLE, key, coast));
    if (*coast == MG_NONE) {
        return mg_load_refuse_row(loader, "%s has no coast \"%s\"", loader->map->areas.at[area].id,
                                  name);
    }
    return MAPGEN_OK;
}

/* A number for each place that each kind of unit can stand. */
static int stand_of(const mapgen_map *map, mg_unit unit, int area, int coast)
{
    return 2 * (coast == MG_NONE ? area : map->areas.count + coast) + (unit == MG_NAVY);
}

static mapgen_status add_move(mg_loader *loader, mg_move_row row)
{
    mapgen_map *map = loader->map;
    if (row.from == row.to) {
        return mg_load_refuse_row(loader, "the move ends where it starts");
    }
    if (row.unit != MG_NAVY && (row.from_coast || row.to_coast)) {
        return mg_load_refuse_row(loader, "the move has a coast, which only a navy's can");
    }
    int from_coast;
    int to_coast;
    int pair;
    MG_TRY(find_coast(loader, row.from, row.from_coast, &from_coast));
    MG_TRY(find_coast(loader, row.to, row.to_coast, &to_coast));
    MG_TRY(add_direction(loader, &loader->moves, stand_of(map, row.unit, row.from, from_coast),
                         stand_of(map, row.unit, row.to, to_coast), &pair));
    if (pair != MG_NONE) {
        map->moves.at[pair].way = MG_BOTH_WAYS;
        return MAPGEN_OK;
    }
    mg_move move = {row.unit, row.from, row.to, from_coast, to_coast, MG_A_TO_B};
    return MG_PUSH(&map->pool, &map->moves, row.from < row.to ? move : mg_move_turned(move));
}

/* A file from before the columns convoy and bonus has their cells among its properties alone. */
static void read_shared_cell(mapgen_map *map, mg_table_id table, int row, mg_property property)
{
    if (table != MG_AREAS_TABLE && mg_same_word(property.key, MG_BONUS_COLUMN)) {
        mg_groups *groups = table == MG_REGIONS_TABLE ? &map->regions : &map->provinces;
        groups->at[row].bonus = mg_cell_whole(property.value);
    } else if (table == MG_AREAS_TABLE && mg_face_is_tile(map, row) &&
               mg_same_word(property.key, MG_CONVOY_COLUMN)) {
        (void)mg_cell_flag(property.value, &map->areas.at[row].convoy);
    }
}

static mapgen_status add_property(mg_loader *loader, mg_property property)
{
    for (mg_table_id table = MG_AREAS_TABLE; table >= MG_REGIONS_TABLE; table--) {
        int owner;
        MG_TRY(mg_load_find(loader, table, property.id, &owner));
        if (owner != MG_NONE) {
            const char *key;
            MG_TRY(mg_format(&loader->pool, &key, "%d/%d/%s", table, owner, property.key));
            MG_TRY(claim_key(loader, key));
            if (!loader->has_added_cells) {
                read_shared_cell(loader->map, table, owner, property);
            }
            return MG_PUSH(&loader->map->pool, &loader->map->properties, property);
        }
    }
    return mg_load_refuse_row(loader, "\"%s\" is no area, province or region", property.id);
}

static mapgen_status check_cells_given(mg_loader *loader)
{
    const mg_table *table = &mg_tables[loader->table];
    for (int i = 0; i < table->column_count; i++) {
        const mg_column *column = &table->columns[i];
        bool needed = column->required || (column->only_centers && loader->row.area.center);
        if (needed && !(loader->given >> i & 1)) {
            return mg_load_refuse_row(loader, "%s is missing", column->name);
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_load_end_row(mg_loader *loader)
{
    mapgen_map *map = loader->map;
    MG_TRY(check_cells_given(loader));
    switch (loader->table) {
    case MG_META_TABLE:
        return add_meta(loader, loader->row.meta);
    case MG_POWERS_TABLE:
        MG_TRY(claim_key(loader, loader->row.power.id));
        loader->row.power.is_color_chosen = mg_stored_color_is_chosen(loader->row.power.color);
        return MG_PUSH(&map->pool, &map->powers, loader->row.power);
    case MG_REGIONS_TABLE:
        loader->row.group.region = MG_NONE;
        MG_TRY(claim_key(loader, loader->row.group.id));
        return MG_PUSH(&map->pool, &map->regions, loader->row.group);
    case MG_PROVINCES_TABLE:
        MG_TRY(claim_key(loader, loader->row.group.id));
        return MG_PUSH(&map->pool, &map->provinces, loader->row.group);
    case MG_AREAS_TABLE:
        return add_area(loader, loader->row.area);
    case MG_ADJACENCY_TABLE:
        return add_border(loader, loader->row.adjacency);
    case MG_COASTS_TABLE:
        return add_coast(loader, loader->row.coast);
    case MG_MOVES_TABLE:
        return add_move(loader, loader->row.move);
    case MG_PROPERTIES_TABLE:
        return add_property(loader, loader->row.property);
    case MG_PIXEL_OUTLINES_TABLE:
        return mg_load_pixel_outline(loader, loader->row.pixel_outline);
    default:
        return MG_PUSH(&map->pool, &map->scenery, loader->row.scenery);
    }
}

/* All but `one_way` pairs must have both their rows. */
static mapgen_status check_both_ways(mg_loader *loader, mg_table_id table, const mg_pairs *pairs,
                                     int one_way)
{
    for (int i = 0; i < pairs->lone_rows.count; i++) {
        if (pairs->lone_rows.at[i] != MG_NONE && one_way-- == 0) {
            mg_load_start_row(loader, table, pairs->lone_rows.at[i]);
            return mg_load_refuse_row(loader, "there is no row for the way back");
        }
    }
    return MAPGEN_OK;
}

/* An area's sea and its unit's coast come later in the file than the area. */
static mapgen_status finish_area(mg_loader *loader, int index)
{
    mg_area *areas = loader->map->areas.at;
    mg_area *area = &areas[index];
    mg_load_start_row(loader, MG_AREAS_TABLE, index);
    const char *sea = loader->seas_of_areas.at[index];
    if (sea) {
        MG_TRY(mg_load_find(loader, MG_AREAS_TABLE, sea, &area->of_sea));
        if (area->of_sea == MG_NONE || areas[area->of_sea].kind != MG_SEA ||
            area->kind != MG_TILE) {
            return mg_load_refuse_row(loader, "%s cannot be an island of \"%s\"", area->id, sea);
        }
    }
    int coast;
    return find_coast(loader, index, area->unit_coast, &coast);
}

static mapgen_status check_groups(mg_loader *loader, mg_table_id table, const mg_outlines *outlines)
{
    for (int i = 0; i < outlines->shapes.count; i++) {
        if (outlines->shapes.at[i].count == 0) {
            mg_load_start_row(loader, table, i);
            return mg_load_refuse_row(loader, "no tile belongs to it");
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_load_finish(mg_loader *loader)
{
    mapgen_map *map = loader->map;
    if (map->areas.count == 0) {
        return mg_load_refuse(loader, "it has no areas");
    }
    if (loader->is_smooth && loader->pixel_outlines != map->areas.count + map->scenery.count) {
        return mg_load_refuse(loader, "its table pixel_outlines has too few rows");
    }
    for (int i = 0; i < map->areas.count; i++) {
        MG_TRY(finish_area(loader, i));
    }
    MG_TRY(check_both_ways(loader, MG_ADJACENCY_TABLE, &loader->borders, 0));
    MG_TRY(check_both_ways(loader, MG_MOVES_TABLE, &loader->moves, loader->one_way_moves));
    mg_map_sort_borders(map);
    mg_map_sort_moves(map);

    MG_TRY(mg_load_mesh(loader));
    MG_TRY(check_groups(loader, MG_PROVINCES_TABLE, &map->province_outlines));
    MG_TRY(check_groups(loader, MG_REGIONS_TABLE, &map->region_outlines));
    if (!loader->is_smooth) {
        return MAPGEN_OK;
    }
    MG_TRY(mapgen_smooth(map, loader->report));
    return mg_load_compare_curves(loader);
}
