#include "write/dataset/schema.h"

#include "write/layout/layout.h"

#include <string.h>

_Static_assert(sizeof(mg_kind) == sizeof(int) && sizeof(mg_unit) == sizeof(int) &&
                   sizeof(mg_builds) == sizeof(int) && sizeof(mapgen_border_kind) == sizeof(int),
               "a word column's field is copied as an int");

#define FIELD(row, field) .offset = offsetof(row, field)
#define WORDS(list, count) .type = MG_WORD_COLUMN, .words = (list), .word_count = (count)
#define REFERS_TO(table) .type = MG_REFERENCE_COLUMN, .target = (table)
#define REQUIRED .required = true
#define ADDED .is_added = true
#define WHOLE(from) .type = MG_WHOLE_COLUMN, .least = (from)

static const char *const axis_words[] = {"down", "up"};
static const char *const contact_words[] = {"border", "link"};
static const char *const line_words[] = {"land", "sea", "shore", "edge"};

static const mg_column meta[] = {
    {"format_version", MG_COUNT_COLUMN, FIELD(mg_meta_row, format_version), REQUIRED},
    {"name", MG_TEXT_COLUMN, FIELD(mg_meta_row, name), REQUIRED},
    {"width", MG_COUNT_COLUMN, FIELD(mg_meta_row, width), REQUIRED},
    {"height", MG_COUNT_COLUMN, FIELD(mg_meta_row, height), REQUIRED},
    {"wrap", MG_FLAG_COLUMN, FIELD(mg_meta_row, wrap), REQUIRED},
    {"y_axis", WORDS(axis_words, 2), FIELD(mg_meta_row, y_up), REQUIRED},
    {"crs", MG_TEXT_COLUMN, FIELD(mg_meta_row, georeference.crs)},
    {"extent", MG_TEXT_COLUMN, FIELD(mg_meta_row, georeference.extent)},
    {"accept", MG_TEXT_COLUMN, FIELD(mg_meta_row, accept)},
    {"art", MG_TEXT_COLUMN, FIELD(mg_meta_row, art)},
    {"game_year", WHOLE(-MG_LARGEST_NUMBER), FIELD(mg_meta_row, game.year), ADDED},
    {"game_year_step", WHOLE(1), FIELD(mg_meta_row, game.year_step), ADDED},
    {"game_seasons", MG_TEXT_COLUMN, FIELD(mg_meta_row, seasons), ADDED},
    {"game_victory", WHOLE(1), FIELD(mg_meta_row, game.victory), ADDED},
    {"game_builds", WORDS(mg_builds_words, MG_BUILDS_COUNT), FIELD(mg_meta_row, game.builds),
     ADDED},
    {"game_author", MG_TEXT_COLUMN, FIELD(mg_meta_row, game.author), ADDED},
    {"game_description", MG_TEXT_COLUMN, FIELD(mg_meta_row, game.description), ADDED},
    {"one_way_moves", WHOLE(0), FIELD(mg_meta_row, one_way_moves), ADDED, .is_derived = true},
    {"smooth", MG_FLAG_COLUMN, FIELD(mg_meta_row, smooth), ADDED, .is_derived = true},
    {"border_lines", MG_FLAG_COLUMN, FIELD(mg_meta_row, border_lines), ADDED, .is_derived = true},
};

static const mg_column powers[] = {
    {"id", MG_ID_COLUMN, FIELD(mg_power, id), REQUIRED},
    {"name", MG_TEXT_COLUMN, FIELD(mg_power, name)},
    {"color", MG_COLOR_COLUMN, FIELD(mg_power, color)},
    {"playing", MG_FLAG_COLUMN, FIELD(mg_power, playing), ADDED},
};

static const mg_column regions[] = {
    {"id", MG_ID_COLUMN, FIELD(mg_group, id), REQUIRED},
    {"name", MG_TEXT_COLUMN, FIELD(mg_group, name)},
    {"color", MG_COLOR_COLUMN, FIELD(mg_group, color)},
    {"anchor_x", MG_X_COLUMN, FIELD(mg_group, anchor.x), REQUIRED},
    {"anchor_y", MG_Y_COLUMN, FIELD(mg_group, anchor.y), REQUIRED},
    {"geom", MG_SHAPE_COLUMN, REQUIRED},
    {"bonus", WHOLE(-MG_LARGEST_NUMBER), FIELD(mg_group, bonus), ADDED},
};

static const mg_column provinces[] = {
    {"id", MG_ID_COLUMN, FIELD(mg_group, id), REQUIRED},
    {"name", MG_TEXT_COLUMN, FIELD(mg_group, name)},
    {"color", MG_COLOR_COLUMN, FIELD(mg_group, color)},
    {"region", REFERS_TO(MG_REGIONS_TABLE), FIELD(mg_group, region)},
    {"anchor_x", MG_X_COLUMN, FIELD(mg_group, anchor.x), REQUIRED},
    {"anchor_y", MG_Y_COLUMN, FIELD(mg_group, anchor.y), REQUIRED},
    {"geom", MG_SHAPE_COLUMN, REQUIRED},
    {"bonus", WHOLE(-MG_LARGEST_NUMBER), FIELD(mg_group, bonus), ADDED},
};

static const mg_column areas[] = {
    {"id", MG_ID_COLUMN, FIELD(mg_area, id), REQUIRED},
    {"kind", WORDS(mg_kind_words, MG_SEA + 1), FIELD(mg_area, kind), REQUIRED},
    {"name", MG_TEXT_COLUMN, FIELD(mg_area, name)},
    {"code", MG_TEXT_COLUMN, FIELD(mg_area, code)},
    {"color", MG_COLOR_COLUMN, FIELD(mg_area, color)},
    {"pixels", MG_COUNT_COLUMN, FIELD(mg_area, pixels), REQUIRED},
    {"province", REFERS_TO(MG_PROVINCES_TABLE), FIELD(mg_area, province)},
    {"region", REFERS_TO(MG_REGIONS_TABLE), FIELD(mg_area, region)},
    {"coastal", MG_FLAG_COLUMN, FIELD(mg_area, coastal), REQUIRED},
    {"center", MG_FLAG_COLUMN, FIELD(mg_area, center), REQUIRED},
    {"of_sea", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_area, of_sea)},
    {"impassable", MG_FLAG_COLUMN, FIELD(mg_area, impassable), REQUIRED},
    {"canal", MG_FLAG_COLUMN, FIELD(mg_area, canal), REQUIRED},
    {"fort", MG_FLAG_COLUMN, FIELD(mg_area, fort), REQUIRED},
    {"supply_hub", MG_FLAG_COLUMN, FIELD(mg_area, supply_hub), REQUIRED},
    {"occupied_by", REFERS_TO(MG_POWERS_TABLE), FIELD(mg_area, occupied_by)},
    {"home", REFERS_TO(MG_POWERS_TABLE), FIELD(mg_area, home)},
    {"unit", WORDS(mg_unit_words, MG_UNIT_COUNT), FIELD(mg_area, unit)},
    {"unit_coast", MG_TEXT_COLUMN, FIELD(mg_area, unit_coast)},
    {"centroid_x", MG_X_COLUMN, FIELD(mg_area, centroid.x), REQUIRED},
    {"centroid_y", MG_Y_COLUMN, FIELD(mg_area, centroid.y), REQUIRED},
    {"anchor_x", MG_X_COLUMN, FIELD(mg_area, anchor.x), REQUIRED},
    {"anchor_y", MG_Y_COLUMN, FIELD(mg_area, anchor.y), REQUIRED},
    {"center_x", MG_X_COLUMN, FIELD(mg_area, center_at.x), .only_centers = true},
    {"center_y", MG_Y_COLUMN, FIELD(mg_area, center_at.y), .only_centers = true},
    {"geom", MG_SHAPE_COLUMN, REQUIRED},
    {"convoy", MG_FLAG_COLUMN, FIELD(mg_area, convoy), ADDED},
    {"export_code", MG_TEXT_COLUMN, FIELD(mg_area, export_code), ADDED, .is_derived = true},
};

_Static_assert(MG_COUNT_OF(areas) <= MG_MAX_COLUMNS, "the widest table must fit");

static const mg_column adjacency[] = {
    {"a", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_adjacency_row, a), REQUIRED},
    {"b", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_adjacency_row, b), REQUIRED},
    {"border_px", MG_COUNT_COLUMN, FIELD(mg_adjacency_row, length), REQUIRED},
    {"kind", WORDS(contact_words, 2), FIELD(mg_adjacency_row, is_link), REQUIRED},
};

static const mg_column coasts[] = {
    {"area", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_coast, area), REQUIRED},
    {"coast", MG_TEXT_COLUMN, FIELD(mg_coast, name), REQUIRED},
    {"anchor_x", MG_X_COLUMN, FIELD(mg_coast, anchor.x), REQUIRED},
    {"anchor_y", MG_Y_COLUMN, FIELD(mg_coast, anchor.y), REQUIRED},
};

static const mg_column moves[] = {
    {"unit", WORDS(mg_unit_words, MG_UNIT_COUNT), FIELD(mg_move_row, unit), REQUIRED},
    {"from_area", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_move_row, from), REQUIRED},
    {"from_coast", MG_TEXT_COLUMN, FIELD(mg_move_row, from_coast)},
    {"to_area", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_move_row, to), REQUIRED},
    {"to_coast", MG_TEXT_COLUMN, FIELD(mg_move_row, to_coast)},
};

static const mg_column properties[] = {
    {"id", MG_TEXT_COLUMN, FIELD(mg_property, id), REQUIRED},
    {"key", MG_TEXT_COLUMN, FIELD(mg_property, key), REQUIRED},
    {"value", MG_TEXT_COLUMN, FIELD(mg_property, value), REQUIRED},
};

static const mg_column scenery[] = {
    {"color", MG_COLOR_COLUMN, .offset = 0},
    {"geom", MG_SHAPE_COLUMN, REQUIRED},
};

static const mg_column pixel_outlines[] = {
    {"area", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_pixel_outline_row, area)},
    {"path", MG_TEXT_COLUMN, FIELD(mg_pixel_outline_row, path), REQUIRED},
};

static const mg_column places[] = {
    {"area", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_area_places, area), REQUIRED},
    {"unit_x", MG_X_COLUMN, FIELD(mg_area_places, unit.x), REQUIRED},
    {"unit_y", MG_Y_COLUMN, FIELD(mg_area_places, unit.y), REQUIRED},
    {"unit_radius", MG_LENGTH_COLUMN, FIELD(mg_area_places, unit_radius), REQUIRED},
    {"label_x", MG_X_COLUMN, FIELD(mg_area_places, label.x), REQUIRED},
    {"label_y", MG_Y_COLUMN, FIELD(mg_area_places, label.y), REQUIRED},
};

static const mg_column links[] = {
    {"a", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_link_ends, a), REQUIRED},
    {"b", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_link_ends, b), REQUIRED},
    {"a_x", MG_X_COLUMN, FIELD(mg_link_ends, in_a.x), REQUIRED},
    {"a_y", MG_Y_COLUMN, FIELD(mg_link_ends, in_a.y), REQUIRED},
    {"b_x", MG_X_COLUMN, FIELD(mg_link_ends, in_b.x), REQUIRED},
    {"b_y", MG_Y_COLUMN, FIELD(mg_link_ends, in_b.y), REQUIRED},
};

static const mg_column border_lines[] = {
    {"a", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_area_pair, a), REQUIRED},
    {"b", REFERS_TO(MG_AREAS_TABLE), FIELD(mg_area_pair, b)},
    {"kind", WORDS(line_words, MAPGEN_BORDER_EDGE + 1), FIELD(mg_area_pair, kind), REQUIRED},
    {"geom", MG_LINES_COLUMN, REQUIRED},
};

#define TABLE(list, row, type) #list, list, MG_COUNT_OF(list), sizeof(row), .row_name = (type)

const mg_table mg_tables[MG_TABLE_COUNT] = {
    [MG_META_TABLE] = {TABLE(meta, mg_meta_row, "Meta")},
    [MG_POWERS_TABLE] = {TABLE(powers, mg_power, "Power")},
    [MG_REGIONS_TABLE] = {TABLE(regions, mg_group, "Region")},
    [MG_PROVINCES_TABLE] = {TABLE(provinces, mg_group, "Province"), .indexes = {"region"}},
    [MG_AREAS_TABLE] = {TABLE(areas, mg_area, "Area"), .indexes = {"province", "region", "color"}},
    [MG_ADJACENCY_TABLE] = {TABLE(adjacency, mg_adjacency_row, "Adjacency"), .key = "a, b"},
    [MG_COASTS_TABLE] = {TABLE(coasts, mg_coast, "Coast"), .key = "area, coast"},
    [MG_MOVES_TABLE] = {TABLE(moves, mg_move_row, "Move"), .indexes = {"from_area, unit"}},
    [MG_PROPERTIES_TABLE] = {TABLE(properties, mg_property, "Property"), .key = "id, key"},
    [MG_SCENERY_TABLE] = {TABLE(scenery, const char *, "Scenery")},
    [MG_PIXEL_OUTLINES_TABLE] = {TABLE(pixel_outlines, mg_pixel_outline_row, "PixelOutline")},
    [MG_PLACES_TABLE] = {TABLE(places, mg_area_places, "Places"), .key = "area"},
    [MG_LINKS_TABLE] = {TABLE(links, mg_link_ends, "Link"), .key = "a, b"},
    [MG_BORDER_LINES_TABLE] = {TABLE(border_lines, mg_area_pair, "BorderLine"), .key = "a, b"},
};

int mg_table_find_column(const mg_table *table, const char *name)
{
    for (int i = 0; i < table->column_count; i++) {
        if (strcmp(table->columns[i].name, name) == 0) {
            return i;
        }
    }
    return MG_NONE;
}

int mg_table_first_added(const mg_table *table)
{
    int first = table->column_count;
    while (table->columns[first - 1].is_added) {
        first--;
    }
    return first;
}

const char *mg_table_geometry_type(const mg_table *table)
{
    if (mg_table_has_shape(table)) {
        return "MULTIPOLYGON";
    }
    bool has_lines = table->columns[mg_table_first_added(table) - 1].type == MG_LINES_COLUMN;
    return has_lines ? "MULTILINESTRING" : NULL;
}

void mg_write_value(mg_writer *json, const char *key, mg_value value)
{
    if (value.type == MG_NUMBER_VALUE) {
        mg_write_number(json, key, value.number, 3);
    } else if (value.type == MG_FLAG_VALUE) {
        mg_write_flag(json, key, value.number != 0);
    } else {
        mg_write_text(json, key, value.type == MG_TEXT_VALUE ? value.text : NULL);
    }
}
