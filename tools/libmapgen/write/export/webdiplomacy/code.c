/* The variant's PHP is the templates in php/. In them, "Exported" stands for the variant's name,
 * and a line that holds only "// DATA" for what the map gives. */
#include "write/export/webdiplomacy/webdiplomacy.h"

#include <string.h>

extern const unsigned char mg_embedded_variant_php[], mg_embedded_install_php[],
    mg_embedded_adjudicatorPreGame_php[], mg_embedded_drawMap_php[],
    mg_embedded_processMembers_php[], mg_embedded_processOrderBuilds_php[],
    mg_embedded_userOrderBuilds_php[], mg_embedded_OrderInterface_php[];

typedef void data_fn(const mg_webdiplomacy *variant, FILE *file);

static bool has_neutrals(const mg_webdiplomacy *variant)
{
    return variant->player_count < variant->map->powers.count;
}

static bool builds_anywhere(const mg_webdiplomacy *variant)
{
    return variant->map->game.builds == MG_BUILDS_ANY;
}

static data_fn put_game, put_territories, put_start, put_colors;

static const struct {
    const char *name;
    const unsigned char *template;
    data_fn *put_data;
    bool is_class;
    bool (*is_needed)(const mg_webdiplomacy *variant); /* NULL if it always is */
} files[] = {
    {"variant", mg_embedded_variant_php, put_game, false, NULL},
    {"install", mg_embedded_install_php, put_territories, false, NULL},
    {"adjudicatorPreGame", mg_embedded_adjudicatorPreGame_php, put_start, true, NULL},
    {"drawMap", mg_embedded_drawMap_php, put_colors, true, NULL},
    {"processMembers", mg_embedded_processMembers_php, NULL, true, has_neutrals},
    {"processOrderBuilds", mg_embedded_processOrderBuilds_php, NULL, true, builds_anywhere},
    {"userOrderBuilds", mg_embedded_userOrderBuilds_php, NULL, true, builds_anywhere},
    {"OrderInterface", mg_embedded_OrderInterface_php, NULL, true, builds_anywhere},
};

static bool is_needed(const mg_webdiplomacy *variant, int file)
{
    return !files[file].is_needed || files[file].is_needed(variant);
}

static void put_countries(const mg_webdiplomacy *variant, FILE *file, const char *key, bool playing)
{
    fprintf(file, "\tpublic $%s = array(", key);
    for (int i = 0, count = 0; i < variant->map->powers.count; i++) {
        if (variant->map->powers.at[i].playing == playing) {
            fprintf(file, "%s'%s'", count++ ? ", " : "", variant->countries[i]);
        }
    }
    fputs(");\n", file);
}

static void put_game(const mg_webdiplomacy *variant, FILE *file)
{
    const mg_game_rules *game = &variant->map->game;
    fprintf(file, "\tpublic $fullName = '%s';\n\tpublic $description = '%s';\n", variant->title,
            variant->description);
    fprintf(file, "\tpublic $author = '%s';\n", variant->author);
    put_countries(variant, file, "countries", true);
    put_countries(variant, file, "neutrals", false);
    fprintf(file, "\tprivate $seasons = array('%s', '%s');\n", variant->seasons[0],
            variant->seasons[1]);
    fprintf(file, "\tprivate $firstYear = %d;\n\tprivate $yearStep = %d;\n",
            mg_value_or(game->year, MG_STANDARD_YEAR), mg_value_or(game->year_step, 1));
    fprintf(file, "\tprivate $victory = %d;\n\tprivate $ownClasses = array(",
            mg_map_victory(variant->map));
    for (int i = 0, count = 0; i < MG_COUNT_OF(files); i++) {
        if (files[i].is_class && is_needed(variant, i)) {
            fprintf(file, "%s'%s'", count++ ? ", " : "", files[i].name);
        }
    }
    fputs(");\n", file);
}

static int country_id(const mg_webdiplomacy *variant, int power)
{
    return power == MG_NONE ? 0 : variant->country_ids[power];
}

/* A center's country is the one that may build there, whoever holds it at the start. */
static void put_territory(const mg_webdiplomacy *variant, FILE *file, int location)
{
    int index = mg_location_area(variant->map, location);
    const mg_area *area = &variant->map->areas.at[index];
    bool is_sailed =
        variant->locations.is_sailed[index] || mg_map_coasts_of(variant->map, index).count > 0;
    const char *of_tile = is_sailed ? "Coast" : "Land";
    mg_point large = variant->boards[MG_LARGE_MAP].units[location];
    mg_point small = variant->boards[MG_SMALL_MAP].units[location];
    fprintf(file, "\tarray('%s', '%s', '%s', %d, %d, %d, %d, %d),\n",
            variant->territories[location], area->kind == MG_SEA ? "Sea" : of_tile,
            area->center && index == location ? "Yes" : "No",
            country_id(variant, area->center ? area->home : area->occupied_by), large.x, large.y,
            small.x, small.y);
}

static void put_territories(const mg_webdiplomacy *variant, FILE *file)
{
    const mg_locations *locations = &variant->locations;
    fputs("$territoryRawData = array(\n", file);
    for (int i = 0; i < locations->count; i++) {
        if (mg_location_is_open(variant->map, i)) {
            put_territory(variant, file, i);
        }
    }
    fputs(");\n$bordersRawData = array(\n", file);
    for (int i = 0; i < locations->passages.count; i++) {
        const mg_passage *each = &locations->passages.at[i];
        fprintf(file, "\tarray('%s', '%s', '%s', '%s'),\n", variant->territories[each->from],
                variant->territories[each->to], each->is_for_navies ? "Yes" : "No",
                each->is_for_armies ? "Yes" : "No");
    }
    fputs(");\n", file);
}

static void put_units(const mg_webdiplomacy *variant, FILE *file, int power)
{
    const mapgen_map *map = variant->map;
    fprintf(file, "\t\t'%s' => array(", variant->countries[power]);
    for (int i = 0, count = 0; i < map->areas.count; i++) {
        int location = mg_unit_location(map, i);
        if (location != MG_NONE && map->areas.at[i].occupied_by == power) {
            fprintf(file, "%s'%s' => '%s'", count++ ? ", " : "", variant->territories[location],
                    map->areas.at[i].unit == MG_ARMY ? "Army" : "Fleet");
        }
    }
    fputs("),\n", file);
}

static void put_start(const mg_webdiplomacy *variant, FILE *file)
{
    const mapgen_map *map = variant->map;
    fputs("\tprotected $countryUnits = array(\n", file);
    for (int power = 0; power < map->powers.count; power++) {
        put_units(variant, file, power);
    }
    fputs("\t);\n\n\t// The id of each territory that is held, and that of its country.\n"
          "\tprivate $owners = array(\n",
          file);
    for (int i = 0, id = 0; i < map->areas.count; i++) {
        id += mg_location_is_open(map, i);
        if (mg_location_is_open(map, i) && map->areas.at[i].occupied_by != MG_NONE) {
            fprintf(file, "\t\t%d => %d,\n", id, country_id(variant, map->areas.at[i].occupied_by));
        }
    }
    fputs("\t);\n", file);
}

static mg_color tint_of(const mg_webdiplomacy *variant, int power)
{
    const mg_board *board = &variant->boards[MG_LARGE_MAP];
    if (power == MG_NONE) {
        return board->style.surfaces[MG_SURFACE_LAND];
    }
    return mg_tint_of(&board->style, board->colors[power]);
}

static void put_colors(const mg_webdiplomacy *variant, FILE *file)
{
    fputs("\tprotected $countryColors = array(\n", file);
    for (int id = 0; id <= variant->map->powers.count; id++) {
        int power = MG_NONE;
        while (country_id(variant, power) != id) {
            power++;
        }
        uint32_t rgb = mg_rgb_of_color(tint_of(variant, power));
        fprintf(file, "\t\t%d => array(%u, %u, %u),\n", id, rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff);
    }
    fprintf(file, "\t);\n\tprivate $tileCount = %d;\n\tprivate $tilesInAPicture = %d;\n",
            variant->tile_count, MG_TILES_IN_A_PICTURE);
    fprintf(file, "\tprivate $colorsNeutralLand = %s;\n",
            variant->boards[MG_LARGE_MAP].is_on_art ? "false" : "true");
}

/* A class of that name that the user wrote lacks the comment that opens the template. */
static mapgen_status remove_old_class(const mg_webdiplomacy *variant, const char *name, int index)
{
    const char *template = (const char *)files[index].template;
    const char *comment = strstr(template, "//");
    const char *start;
    bool is_there;
    MG_TRY(mg_copy_bytes(variant->job->pool, &start, template,
                         (size_t)(comment - template) + strcspn(comment, "\n")));
    return mg_webdiplomacy_remove(variant, name, start, &is_there);
}

static mapgen_status write_php(const mg_webdiplomacy *variant, const char *name, int index)
{
    static const char stand_in[] = "Exported";
    static const char data[] = "// DATA\n";
    const mg_draft *draft;
    MG_TRY(mg_webdiplomacy_draft(variant, name, &draft));
    for (const char *at = (const char *)files[index].template; *at;) {
        if (strncmp(at, stand_in, strlen(stand_in)) == 0) {
            fputs(variant->name, draft->file);
            at += strlen(stand_in);
        } else if (strncmp(at, data, strlen(data)) == 0) {
            files[index].put_data(variant, draft->file);
            at += strlen(data);
        } else {
            putc(*at++, draft->file);
        }
    }
    return MAPGEN_OK;
}

/* A country's name is written in its colour, moved toward `ink` so that it can be read. */
static mapgen_status write_css(const mg_webdiplomacy *variant, const char *name, mg_color ink)
{
    const mg_draft *draft;
    MG_TRY(mg_webdiplomacy_draft(variant, name, &draft));
    for (int power = MG_NONE; power < variant->map->powers.count; power++) {
        mg_color tint = tint_of(variant, power);
        mg_color own = power == MG_NONE ? tint : variant->boards[MG_LARGE_MAP].colors[power];
        int id = country_id(variant, power);
        fprintf(draft->file, ".variant%s .country%d { color: %s !important; }\n", variant->name, id,
                mg_color_format(mg_mix_colors(own, ink, 0.35), false).text);
        fprintf(draft->file, ".variant%s .occupationBar%d { background-color: %s; }\n",
                variant->name, id, mg_color_format(tint, false).text);
    }
    return MAPGEN_OK;
}

mapgen_status mg_webdiplomacy_code(const mg_webdiplomacy *variant)
{
    for (int i = 0; i < MG_COUNT_OF(files); i++) {
        const char *name;
        MG_TRY(mg_format(variant->job->pool, &name, "%s%s.php", files[i].is_class ? "classes/" : "",
                         files[i].name));
        MG_TRY(is_needed(variant, i) ? write_php(variant, name, i)
                                     : remove_old_class(variant, name, i));
    }
    MG_TRY(write_css(variant, "resources/style.css", MG_BLACK));
    MG_TRY(write_css(variant, "resources/darkMode/style.css", MG_WHITE));
    /* The server needs this folder, and a zip or git would drop an empty one. */
    const mg_draft *draft;
    return mg_webdiplomacy_draft(variant, "cache/index.html", &draft);
}
