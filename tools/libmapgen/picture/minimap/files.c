/* The layers, the lobby's picture and minimap.json, as files. */
#include "picture/minimap/files.h"

#include "base/color.h"
#include "picture/draw/png_writer.h"

enum {
    LOBBY_STRENGTH = 170
};

const char *const mg_minimap_layer_words[MG_MINIMAP_LAYERS] = {"base", "fog", "markers",
                                                               "viewport"};

mapgen_status mg_minimap_draft(mg_pool *pool, const mapgen_minimap *minimap, const char *folder,
                               const char *name, const mg_draft **draft, mapgen_batch *batch,
                               mapgen_report *report)
{
    const char *path;
    MG_TRY(mg_path_join(pool, &path, folder, name));
    return mg_batch_add(batch, path, &(mg_inputs){minimap->map->files, minimap->inputs}, draft,
                        report);
}

/* The map's own starting position, whatever the state. The pool owns the picture. */
static mapgen_status draw_lobby(mg_pool *pool, const mapgen_minimap *minimap, uint32_t **picture)
{
    const mapgen_map *map = minimap->map;
    int size = minimap->projection.size;
    int *teams;
    mg_team_color *colors;
    MG_TRY(MG_NEW(pool, *picture, size * size));
    MG_TRY(MG_NEW(pool, teams, map->areas.count));
    MG_TRY(MG_NEW(pool, colors, map->powers.count + 1));
    for (int i = 0; i < map->powers.count; i++) {
        colors[i + 1] = mg_with_outline(mg_power_rgb(&map->powers.at[i]));
    }
    for (int i = 0; i < map->areas.count; i++) {
        const mg_area *area = &map->areas.at[i];
        teams[i] = 1 + (area->occupied_by == MG_NONE ? area->home : area->occupied_by);
    }
    mg_draw_tints(minimap, *picture, teams, colors, LOBBY_STRENGTH);
    for (int i = 0; i < size * size; i++) {
        (*picture)[i] = mg_over((*picture)[i], minimap->pixels[MAPGEN_BASE_LAYER][i]);
    }
    for (int i = 0; i < minimap->centers.count; i++) {
        int area = minimap->centers.at[i];
        if (teams[area]) {
            mg_stamp(*picture, size, &minimap->sprites[MG_KEEP_SPRITE],
                     mg_keep_pixel(minimap, area), colors[teams[area]]);
        }
    }
    return MAPGEN_OK;
}

void mg_put_rgb(mg_writer *json, const char *key, mg_rgb color)
{
    mg_write_text(json, key, mg_color_format(mg_color_of_rgb(color), false).text);
}

void mg_put_teams(mg_writer *json, const mapgen_minimap *minimap)
{
    const mapgen_state *state = minimap->state;
    mg_write_open(json, "teams", '[');
    for (int team = 1; team <= minimap->team_count; team++) {
        const mg_power *power = team <= state->powers.count ? &state->powers.at[team - 1] : NULL;
        json->breaks_line = true;
        mg_write_open(json, NULL, '{');
        mg_write_whole(json, "team", team);
        mg_write_text(json, "id", power ? power->id : NULL);
        mg_write_text(json, "name", power ? power->name : NULL);
        mg_put_rgb(json, "color", minimap->team_colors[team].fill);
        mg_put_rgb(json, "outline", minimap->team_colors[team].outline);
        mg_write_text(json, "lobby_color", power ? power->color : NULL);
        mg_write_close(json, '}');
    }
    mg_write_close(json, ']');
}

/* In the order of SVG's and the canvas's matrices. */
static void put_matrix(mg_writer *json, const char *key, const cairo_matrix_t *matrix)
{
    const double terms[] = {matrix->xx, matrix->yx, matrix->xy, matrix->yy, matrix->x0, matrix->y0};
    json->breaks_line = true;
    mg_write_open(json, key, '[');
    for (int i = 0; i < MG_COUNT_OF(terms); i++) {
        mg_write_number(json, NULL, terms[i], 9);
    }
    mg_write_close(json, ']');
}

static void put_transform(mg_writer *json, const mg_projection *projection)
{
    double unit = 1 / projection->tile_size;
    mg_place origin = mg_project(projection, (mg_place){0, 0});
    mg_place east = mg_project(projection, (mg_place){unit, 0});
    mg_place south = mg_project(projection, (mg_place){0, unit});
    cairo_matrix_t matrix = {east.x - origin.x,  east.y - origin.y, south.x - origin.x,
                             south.y - origin.y, origin.x,          origin.y};
    json->breaks_line = true;
    mg_write_open(json, "transform", '{');
    mg_write_number(json, "yaw", projection->yaw, 6);
    mg_write_number(json, "tile_size", projection->tile_size, 9);
    mg_write_place(json, "north", (mg_place){-projection->sin, -projection->cos});
    put_matrix(json, "from_world", &matrix);
    cairo_matrix_invert(&matrix);
    put_matrix(json, "to_world", &matrix);
    mg_write_close(json, '}');
}

static void put_spot(mg_writer *json, const char *key, const mg_projection *projection,
                     mg_place place)
{
    mapgen_point at = mg_from_world(projection, mg_world_of_place(projection, place));
    mg_write_place(json, key, (mg_place){at.x, at.y});
}

static void put_areas(mg_writer *json, const mapgen_minimap *minimap)
{
    mg_write_open(json, "areas", '[');
    for (int i = 0; i < minimap->map->areas.count; i++) {
        const mg_area *area = &minimap->map->areas.at[i];
        json->breaks_line = true;
        mg_write_open(json, NULL, '{');
        mg_write_text(json, "id", area->id);
        mg_write_text(json, "name", area->name);
        mg_write_text(json, "kind", mg_kind_words[area->kind]);
        put_spot(json, "at", &minimap->projection, area->anchor);
        if (area->center) {
            put_spot(json, "center", &minimap->projection, area->center_at);
        } else {
            mg_write_text(json, "center", NULL);
        }
        mg_write_close(json, '}');
    }
    mg_write_close(json, ']');
}

static void write_description(FILE *file, const mapgen_minimap *minimap)
{
    mg_writer json = {.file = file};
    mg_write_open(&json, NULL, '{');
    mg_write_whole(&json, "format", 1);
    mg_write_text(&json, "name", minimap->map->name);
    mg_write_whole(&json, "size", minimap->projection.size);
    mg_write_whole(&json, "map_width", minimap->map->width);
    mg_write_whole(&json, "map_height", minimap->map->height);
    put_transform(&json, &minimap->projection);
    json.breaks_line = true;
    mg_put_teams(&json, minimap);
    json.breaks_line = true;
    put_areas(&json, minimap);
    mg_write_close(&json, '}');
    fputc('\n', file);
}

static mapgen_status write_all(mg_pool *pool, mapgen_minimap *minimap, const char *folder,
                               mapgen_batch *batch, mapgen_report *report)
{
    int size = minimap->projection.size;
    const mg_draft *draft;
    for (mapgen_minimap_part part = 0; part <= MAPGEN_COMPOSITE; part++) {
        const char *name;
        MG_TRY(mg_format(pool, &name, "%s.png",
                         part == MAPGEN_COMPOSITE ? "minimap" : mg_minimap_layer_words[part]));
        MG_TRY(mg_minimap_draft(pool, minimap, folder, name, &draft, batch, report));
        MG_TRY(
            mg_png_write_pixels(draft, mapgen_minimap_pixels(minimap, part), size, size, report));
    }
    uint32_t *lobby;
    MG_TRY(draw_lobby(pool, minimap, &lobby));
    MG_TRY(mg_minimap_draft(pool, minimap, folder, "lobby.png", &draft, batch, report));
    MG_TRY(mg_png_write_pixels(draft, lobby, size, size, report));
    MG_TRY(mg_minimap_draft(pool, minimap, folder, "minimap.json", &draft, batch, report));
    write_description(draft->file, minimap);
    return MAPGEN_OK;
}

mapgen_status mapgen_write_minimap(mapgen_minimap *minimap, const char *folder, mapgen_batch *batch,
                                   mapgen_report *report)
{
    mg_pool scratch = {0};
    mapgen_status status = write_all(&scratch, minimap, folder, batch, report);
    mg_pool_clear(&scratch);
    return mg_batch_end_call(batch, status);
}
