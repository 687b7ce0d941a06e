/* The pictures that TripleA needs for each player, and the mark of a center. */
#include "write/export/triplea/triplea.h"

#include "base/files.h"

#include <cairo.h>
#include <math.h>
#include <string.h>

enum {
    GRID = 24,         /* shapes are drawn on a square of this many steps */
    MOST_PLAYERS = 500 /* each has a folder, which the batch keeps open */
};

/* A line of map.properties, which tells a later export whose icons an export has written. */
#define DRAWN_FOR "\n# mapgen drew units and flags for"

typedef struct icon {
    const char *before, *after; /* in its path, round the player's name */
    int width, height;          /* 0 for the size of a unit */
    int corner_count;           /* 0 for a dot */
    const mg_point *corners;
} icon;

static const mg_point shield[] = {{5, 13},  {5, 4},   {12, 2},  {19, 4},
                                  {19, 13}, {16, 18}, {12, 22}, {8, 18}};
static const mg_point ship[] = {{1, 15},  {10, 15}, {10, 2},  {20, 12}, {12, 12},
                                {12, 15}, {23, 15}, {19, 21}, {5, 21}};
static const mg_point factory[] = {{3, 21},  {3, 13},  {9, 9},  {9, 13}, {15, 9},
                                   {15, 13}, {17, 13}, {17, 4}, {21, 4}, {21, 21}};
static const mg_point flag[] = {{0, 0}, {GRID, 0}, {GRID, GRID}, {0, GRID}};

static const icon icons[] = {
    {"units/", "/army.png", 0, 0, MG_COUNT_OF(shield), shield},
    {"units/", "/navy.png", 0, 0, MG_COUNT_OF(ship), ship},
    {"units/", "/factory.png", 0, 0, MG_COUNT_OF(factory), factory},
    {"flags/", ".png", 30, 15, MG_COUNT_OF(flag), flag},
    {"flags/", "_small.png", 12, 7, MG_COUNT_OF(flag), flag},
    {"flags/", "_large.png", 60, 30, MG_COUNT_OF(flag), flag},
    {"flags/", "_fade.png", 30, 15, MG_COUNT_OF(flag), flag},
};

static void trace(cairo_t *cairo, const icon *shape, const mg_band *picture)
{
    cairo_save(cairo);
    cairo_scale(cairo, (double)picture->width / GRID, (double)picture->rows / GRID);
    for (int i = 0; i < shape->corner_count; i++) {
        cairo_line_to(cairo, shape->corners[i].x, shape->corners[i].y);
    }
    if (shape->corner_count == 0) {
        cairo_arc(cairo, GRID / 2.0, GRID / 2.0, GRID / 6.0, 0, 2 * M_PI);
    }
    cairo_close_path(cairo);
    cairo_restore(cairo);
}

static mapgen_status draw(const icon *shape, mg_color color, const mg_band *picture)
{
    cairo_t *cairo = mg_band_open(picture, 0, picture->width);
    trace(cairo, shape, picture);
    mg_use_color(cairo, color, 1);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgb(cairo, 0.1, 0.1, 0.1);
    cairo_set_line_width(cairo, fmax(picture->rows / 18.0, 1.2));
    cairo_stroke(cairo);
    return mg_band_close(cairo);
}

static mapgen_status write_icon(const mg_triplea *game, const icon *shape, const char *player,
                                mg_color color)
{
    const char *name;
    mg_band picture = {.width = shape->width ? shape->width : game->unit_size,
                       .rows = shape->height ? shape->height : game->unit_size};
    MG_TRY(mg_format(game->job->pool, &name, "%s%s%s", shape->before, player, shape->after));
    MG_TRY(MG_NEW(game->job->pool, picture.pixels, picture.width * picture.rows));
    MG_TRY(draw(shape, color, &picture));
    return mg_triplea_picture(game, name, &picture);
}

static mapgen_status write_icons(const mg_triplea *game, const char *player, mg_color color)
{
    for (int i = 0; i < MG_COUNT_OF(icons); i++) {
        MG_TRY(write_icon(game, &icons[i], player, color));
    }
    return MAPGEN_OK;
}

void mg_triplea_list_icons(const mg_triplea *game, FILE *file)
{
    fputs(DRAWN_FOR, file);
    for (int i = 0; i < mg_min(game->map->powers.count, MOST_PLAYERS); i++) {
        fprintf(file, " %s", game->players[i]);
    }
    putc('\n', file);
}

static mapgen_status remove_icons(mg_export *job, const char *player)
{
    for (int i = 0; i < MG_COUNT_OF(icons); i++) {
        const char *path;
        MG_TRY(mg_format(job->pool, &path, "%s%s%s", icons[i].before, player, icons[i].after));
        MG_TRY(mg_path_join(job->pool, &path, job->path, path));
        MG_TRY(mg_batch_remove(job->batch, path, &job->inputs));
    }
    return MAPGEN_OK;
}

/* The list ends at anything that no player's name has, so it cannot lead out of the folder. A name
 * that has changed only in letter case is kept, since on some systems its files are the same. */
static mapgen_status remove_listed(const mg_triplea *game, const char *list)
{
    while (*list == ' ') {
        const char *player = ++list;
        while (mg_is_letter(*list) || mg_is_digit(*list) || *list == '_') {
            list++;
        }
        const mg_name *kept;
        MG_TRY(mg_copy_bytes(game->job->pool, &player, player, (size_t)(list - player)));
        MG_TRY(mg_names_find(&game->taken_names, player, &kept));
        MG_TRY(kept || !*player ? MAPGEN_OK : remove_icons(game->job, player));
    }
    return MAPGEN_OK;
}

mapgen_status mg_triplea_remove_old_icons(const mg_triplea *game)
{
    mg_export *job = game->job;
    const mapgen_files *files = mg_batch_files(job->batch);
    const char *path;
    MG_TRY(mg_path_join(job->pool, &path, job->path, "map.properties"));
    if (!mg_file_starts_with(files, path, "")) {
        return MAPGEN_OK;
    }
    mg_bytes old;
    MG_TRY(mg_read_file(job->pool, &old, files, path, MAPGEN_MAX_TEXT_BYTES, job->report));
    const char *line = strstr(old.at, DRAWN_FOR);
    return line ? remove_listed(game, line + strlen(DRAWN_FOR)) : MAPGEN_OK;
}

mapgen_status mg_triplea_icons(const mg_triplea *game)
{
    int count = game->map->powers.count;
    MG_TRY(write_icon(game, &(icon){"misc/", ".png", .corner_count = 0}, "vc", MG_WHITE));
    MG_TRY(write_icons(game, "Neutral", game->style.surfaces[MG_SURFACE_LAND]));
    for (int i = 0; i < count && i < MOST_PLAYERS; i++) {
        mg_color color = mg_color_or(game->map->powers.at[i].color, MG_WHITE);
        MG_TRY(write_icons(game, game->players[i], color));
    }
    if (count <= MOST_PLAYERS) {
        return MAPGEN_OK;
    }
    return mg_report(game->job->report, MG_WARNING("lost-pictures"),
                     "%s: only the first %d of %d players have units and flags, which TripleA "
                     "needs for all. Copy those in units/ and flags/ for the rest.",
                     game->job->path, MOST_PLAYERS, count);
}
