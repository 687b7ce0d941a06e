/* From features to tiles, and the overlay that shows the countries' true borders. */
#include "start/outline/name_list.h"
#include "start/outline/starter.h"

enum {
    /* A feature that should have this many pixels, and has none, is covered by others. */
    SMALLEST_HIDDEN = 200
};

/* A feature with no country counts as a country of its own. */
static int country_at(const mg_starter *starter, int x, int y)
{
    int feature = *mg_grid_at(&starter->grid, x, y);
    if (feature < 0) {
        return feature;
    }
    int country = starter->geography->features.at[feature].values[MG_COUNTRY_FIELD];
    return country == MG_NONE ? starter->geography->values.count + feature : country;
}

/* A border takes the pixels on both of its sides, and a shore those on the land. */
static int overlay_at(const mg_starter *starter, int x, int y)
{
    const mg_label_grid *grid = &starter->grid;
    const mg_point beside[] = {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}};
    int own = *mg_grid_at(grid, x, y);
    int line = MG_NONE;
    for (int i = 0; i < MG_COUNT_OF(beside) && own >= 0; i++) {
        mg_point at = beside[i];
        int other = mg_grid_holds(grid, at.x, at.y) ? *mg_grid_at(grid, at.x, at.y) : own;
        if (other == WATER) {
            line = SHORELINE;
        } else if (other >= 0 && other != own &&
                   country_at(starter, at.x, at.y) != country_at(starter, x, y)) {
            return COUNTRY_BORDER;
        }
    }
    return line;
}

mapgen_status mg_trace_countries(mg_starter *starter)
{
    int *row;
    MG_TRY(MG_NEW(starter->scratch, row, starter->grid.width));
    MG_TRY(mg_raster_begin(starter->pool, &starter->overlay, starter->grid.width,
                           starter->grid.height));
    for (int y = 0; y < starter->grid.height; y++) {
        for (int x = 0; x < starter->grid.width; x++) {
            row[x] = overlay_at(starter, x, y);
        }
        MG_TRY(mg_raster_add_row(starter->pool, &starter->overlay, row));
    }
    return MAPGEN_OK;
}

/* Locates a feature that is too small to cover the middle of any pixel. */
static bool find_speck(const mg_starter *starter, int feature, mg_point *at)
{
    const mg_geography *geography = starter->geography;
    const mg_geo_part *part = &geography->parts.at[geography->features.at[feature].largest_part];
    mg_place corner = geography->points.at[geography->rings.at[part->first_ring].first];
    mg_place pixel;
    if (!mg_viewport_shows(starter->view, corner, &pixel)) {
        return false;
    }
    *at = (mg_point){(int)pixel.x, (int)pixel.y};
    return true;
}

/* The features that do not become tiles just as the file has them. */
typedef struct exceptions {
    mg_name_list unseen, hidden, invalid;
} exceptions;

static mapgen_status note_exceptions(mg_starter *starter, exceptions *noted,
                                     const mg_geo_feature *feature, bool has_pixels)
{
    const mg_geography *geography = starter->geography;
    double pixels_per_degree = KM_PER_DEGREE / starter->view->km_per_pixel;
    double pixels = geography->parts.at[feature->largest_part].size * pow(pixels_per_degree, 2);
    if (!has_pixels && pixels >= SMALLEST_HIDDEN) {
        MG_TRY(mg_name_list_add_feature(starter->scratch, &noted->hidden, geography, feature));
    }
    bool is_valid;
    MG_TRY(mg_feature_is_valid(geography, feature, &is_valid));
    if (!is_valid) {
        MG_TRY(mg_name_list_add_feature(starter->scratch, &noted->invalid, geography, feature));
    }
    return MAPGEN_OK;
}

static mapgen_status report_exceptions(mg_starter *starter, const exceptions *noted)
{
    const char *path = starter->request->source;
    if (!starter->request->has_extent) {
        MG_TRY(mg_name_list_report(&noted->unseen, starter->report, MG_NOTE("feature-left-out"),
                                   path, "left out what lies outside the view",
                                   "To show more, give --extent or another --crs."));
    }
    MG_TRY(
        mg_name_list_report(&noted->hidden, starter->report, MG_NOTE("hidden-feature"), path,
                            "other features wholly cover",
                            "Each has only a dot at its edge. If they are copies or wholes, leave "
                            "them out with --where."));
    return mg_name_list_report(&noted->invalid, starter->report, MG_NOTE("repaired-polygon"), path,
                               "repaired invalid polygons", "Look at their shapes in TILES.png.");
}

static mapgen_status check_tile_count(mg_starter *starter)
{
    const mg_outline_request *request = starter->request;
    if (starter->areas.count == 0) {
        return MG_FAIL(starter->report, MAPGEN_BAD_CALL, "empty-selection",
                       "%s: none of the chosen features lies in the view. Correct --extent, which "
                       "is in the units of --crs, or leave it out.",
                       request->source);
    }
    if (starter->areas.count > MG_MOST_TILES && request->tiles == MG_UNSET) {
        return MG_FAIL(starter->report, MAPGEN_OVER_LIMIT, "too-many-features",
                       "%s: %d features are in view, and outline makes at most %d tiles. Merge "
                       "them with --tiles, or choose fewer with --where.",
                       request->source, starter->areas.count, MG_MOST_TILES);
    }
    return MAPGEN_OK;
}

mapgen_status mg_make_tiles(mg_starter *starter)
{
    mg_label_grid *grid = &starter->grid;
    int count = starter->geography->features.count;
    int *labels;
    int *last_pixels;
    MG_TRY(MG_NEW(starter->scratch, labels, count));
    MG_TRY(mg_new_indexes(starter->scratch, &last_pixels, count));
    for (int i = 0; i < mg_grid_size(grid); i++) {
        if (grid->labels[i] >= 0) {
            last_pixels[grid->labels[i]] = i;
        }
    }
    exceptions noted = {0};
    for (int i = 0; i < count; i++) {
        const mg_geo_feature *feature = &starter->geography->features.at[i];
        mg_zone tile = mg_new_zone(i);
        tile.anchor = (mg_point){last_pixels[i] % grid->width, last_pixels[i] / grid->width};
        labels[i] = SCENERY;
        if (!feature->is_chosen) {
            continue;
        }
        if (last_pixels[i] != MG_NONE || find_speck(starter, i, &tile.anchor)) {
            labels[i] = starter->areas.count;
            MG_TRY(MG_PUSH(starter->pool, &starter->areas, tile));
            MG_TRY(note_exceptions(starter, &noted, feature, last_pixels[i] != MG_NONE));
        } else {
            MG_TRY(mg_name_list_add_feature(starter->scratch, &noted.unseen, starter->geography,
                                            feature));
        }
    }
    mg_grid_relabel(grid, labels);
    grid->tile_count = starter->areas.count;
    MG_TRY(check_tile_count(starter));
    return report_exceptions(starter, &noted);
}
