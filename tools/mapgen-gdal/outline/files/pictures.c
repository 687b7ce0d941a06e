/* The six layers, the overlay, and the layered file that holds them all. */
#include "ora.h"
#include "outline/files/folder.h"
#include "picture/draw/png_writer.h"

enum {
    STRIP_ROWS = 64,
    /* Seas run on beneath the land, so that erasing a shore uncovers sea and not a hole. */
    UNDERLAP = 12,
    DOTS_ACROSS_A_TILE = 14
};

static const uint32_t clear = 0;
static const uint32_t black = 0xff000000;
static const uint32_t white = 0xffffffff;
static const uint32_t coast_ink = 0xff1f9ed1;
static const uint32_t overlay_inks[] = {[COUNTRY_BORDER] = 0xffb0122b, [SHORELINE] = 0xff14213d};

static uint32_t paint_of(const game_board *board, int file, int label)
{
    if (label < 0) {
        return file == MG_TILES && label == SCENERY ? white : clear;
    }
    if (file == OVERLAY_FILE) {
        return overlay_inks[label];
    }
    if (file == MG_CENTERS) {
        return black;
    }
    const zone *shown = &board->areas.at[label];
    if (is_tile(board, label) == (file == MG_SEAS)) {
        return clear;
    }
    if (file == MG_COASTS) {
        return shown->is_coastal ? coast_ink : clear;
    }
    if (file == MG_PROVINCES || file == MG_REGIONS) {
        shown = shown->parent == MG_NONE ? NULL : &board->provinces.at[shown->parent];
    }
    if (file == MG_REGIONS && shown) {
        shown = shown->parent == MG_NONE ? NULL : &board->regions.at[shown->parent];
    }
    return shown ? black | mg_rgb_of_color(shown->color) : clear;
}

typedef struct layer_picture {
    const game_board *board;
    int file;
    const mg_raster *raster;
} layer_picture;

static void paint_rows(const void *context, int top, int rows, uint32_t *pixels)
{
    const layer_picture *layer = context;
    const mg_raster *raster = layer->raster;
    for (int i = raster->row_starts.at[top]; i < raster->row_starts.at[top + rows]; i++) {
        uint32_t paint = paint_of(layer->board, layer->file, raster->runs.at[i].label);
        for (int left = mg_run_length(&raster->runs.at[i]); left > 0; left--) {
            *pixels++ = paint;
        }
    }
}

static mapgen_status write_picture(game_board *board, const map_folder *folder, int file,
                                   const mg_raster *raster)
{
    layer_picture layer = {board, file, raster};
    mg_png_source source = {raster->width, raster->height, STRIP_ROWS, paint_rows, &layer};
    return mg_png_write(folder->drafts[file], &source, board->report);
}

static bool disc_lies_on(const label_grid *grid, int tile, mg_point middle, int radius)
{
    for (int y = middle.y - radius; y <= middle.y + radius; y++) {
        for (int x = middle.x - radius; x <= middle.x + radius; x++) {
            if (squared_distance(middle, (mg_point){x, y}) <= radius * (radius + 1) &&
                (!grid_holds(grid, x, y) || *grid_at(grid, x, y) != tile)) {
                return false;
            }
        }
    }
    return true;
}

/* A dot shrinks until it is clear of its tile's border, so that no two can touch. */
static void draw_dot(const game_board *board, label_grid *dots, int tile, int radius)
{
    mg_point heart = board->areas.at[tile].heart;
    while (radius > 1 && !disc_lies_on(&board->grid, tile, heart, radius + 1)) {
        radius--;
    }
    for (int y = heart.y - radius; y <= heart.y + radius; y++) {
        for (int x = heart.x - radius; x <= heart.x + radius; x++) {
            if (grid_holds(dots, x, y) &&
                squared_distance(heart, (mg_point){x, y}) <= radius * (radius + 1)) {
                *grid_at(dots, x, y) = tile;
            }
        }
    }
}

static mapgen_status make_seas_and_dots(game_board *board, mg_raster *seas, mg_raster *dots)
{
    label_grid spare;
    double width;
    MG_TRY(grid_copy(board->scratch, &spare, &board->grid));
    MG_TRY(grid_spread(&spare, IS_SEA, IS_LAND, UNDERLAP, NULL));
    MG_TRY(grid_to_raster(board->scratch, seas, &spare));
    MG_TRY(usual_tile_width(board, &width));
    fill_labels(spare.labels, grid_size(&spare), NOWHERE);
    for (int tile = 0; tile < board->grid.tile_count; tile++) {
        if (board->areas.at[tile].has_center) {
            draw_dot(board, &spare, tile, mg_min(2 + (int)width / DOTS_ACROSS_A_TILE, 24));
        }
    }
    MG_TRY(grid_to_raster(board->scratch, dots, &spare));
    mg_release(board->scratch, spare.labels);
    return MAPGEN_OK;
}

static mapgen_status write_layered_file(const game_board *board, const map_folder *folder)
{
    const mg_draft *const *drafts = folder->drafts;
    const ora_layer layers[] = {
        {"Country borders", true, 0.7, .png_draft = drafts[OVERLAY_FILE]},
        {"CENTERS", true, 1, .png_draft = drafts[MG_CENTERS]},
        {"COASTS", false, 1, .png_draft = drafts[MG_COASTS]},
        {"REGIONS", false, 1, .png_draft = drafts[MG_REGIONS]},
        {"PROVINCES", false, 1, .png_draft = drafts[MG_PROVINCES]},
        {"TILES", true, 1, .png_draft = drafts[MG_TILES]},
        {"SEAS", true, 1, .png_draft = drafts[MG_SEAS]},
    };
    ora_picture picture = {board->grid.width, board->grid.height, layers, MG_COUNT_OF(layers)};
    return ora_write(drafts[LAYERED_FILE], &picture, board->report);
}

mapgen_status write_pictures(game_board *board, const map_folder *folder)
{
    mg_raster ground;
    mg_raster seas;
    mg_raster dots;
    MG_TRY(grid_to_raster(board->scratch, &ground, &board->grid));
    MG_TRY(make_seas_and_dots(board, &seas, &dots));
    const mg_raster *rasters[PICTURE_COUNT] = {
        [MG_SEAS] = &seas, [MG_CENTERS] = &dots, [OVERLAY_FILE] = &board->overlay};
    for (int file = 0; file < PICTURE_COUNT; file++) {
        MG_TRY(write_picture(board, folder, file, rasters[file] ? rasters[file] : &ground));
    }
    return write_layered_file(board, folder);
}
