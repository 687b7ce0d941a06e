#include "derive/rules/marks.h"

#include "derive/rules/geometry.h"

/* A dot fills at least this much of the square round it. A disc fills 0.79, and a bar three times
 * as long as it is wide, 0.33. */
static const double least_fullness = 0.4;

typedef struct blot {
    int left, right, top, bottom;
    mg_moment moment;
    int64_t spanned; /* pixels, with those between its runs in each row */
    int last_end;
    int holes; /* their number minus one, which is the contacts between runs minus the runs */
} blot;

/* The background is the colour that lies off the tiles, since marks may cover most of the land.
 * White and then black get a bonus, because layers are usually flattened onto them. */
static mapgen_status find_background(mg_rules *rules, const mg_scan *scan, int *background)
{
    int64_t *off_tiles;
    int64_t all_off_tiles = 1;
    MG_TRY(MG_NEW(rules->pool, off_tiles, scan->paints.count));
    for (mg_overlap at = mg_overlap_rasters(&scan->raster, &rules->provenance->faces);
         mg_overlap_next(&at);) {
        if (!mg_face_is_tile(rules->map, at.b->label)) {
            off_tiles[at.a->label] += at.end - at.start;
            all_off_tiles += at.end - at.start;
        }
    }
    double all = (double)scan->raster.width * scan->raster.height;
    double best = -1;
    for (int i = 0; i < scan->paints.count; i++) {
        const mg_paint *paint = &scan->paints.at[i];
        double habit = paint->color == MG_WHITE ? 0.75 : paint->color == MG_BLACK ? 0.5 : 0;
        double score =
            (double)off_tiles[i] / (double)all_off_tiles + (double)paint->pixels / all + habit;
        if (score > best) {
            best = score;
            *background = i;
        }
    }
    return MAPGEN_OK;
}

/* Copies the layer with one label, 0, for every mark. */
static mapgen_status keep_only_marks(mg_rules *rules, const mg_scan *scan, mg_raster *marks)
{
    int *labels;
    MG_TRY(MG_NEW(rules->pool, labels, scan->paints.count));
    bool has_background = scan->is_opaque;
    for (int i = 0; i < rules->design->blank.count; i++) {
        int paint = mg_scan_find(scan, rules->design->blank.at[i]);
        if (paint != MG_NONE) {
            labels[paint] = MG_NONE;
            has_background = false;
        }
    }
    if (has_background) {
        int background = 0;
        MG_TRY(find_background(rules, scan, &background));
        labels[background] = MG_NONE;
    }
    return mg_raster_copy_relabelled(rules->pool, marks, &scan->raster, labels);
}

static void label_by_piece(mg_raster *raster, const mg_pieces *pieces)
{
    for (int i = 0; i < raster->runs.count; i++) {
        mg_run *run = &raster->runs.at[i];
        run->label = run->label == MG_NONE ? MG_NONE : pieces->of_run[i];
    }
}

static void add_run(blot *shape, const mg_run *run, int y)
{
    if (shape->spanned == 0) {
        *shape = (blot){.left = run->start, .top = y};
    }
    bool continues_row = shape->bottom == y + 1;
    shape->spanned += run->end - (continues_row ? shape->last_end : run->start);
    shape->last_end = run->end;
    shape->left = mg_min(shape->left, run->start);
    shape->right = mg_max(shape->right, run->end);
    shape->bottom = y + 1;
    mg_moment_add(&shape->moment, run, y);
    shape->holes--;
}

static void measure_blots(blot *blots, const mg_raster *raster)
{
    for (int i = 0, y = 0; i < raster->runs.count; i++) {
        const mg_run *run = &raster->runs.at[i];
        if (run->label != MG_NONE) {
            add_run(&blots[run->label], run, y);
        }
        y += run->end == raster->width;
    }
    for (mg_overlap at = mg_overlap_rows(raster); mg_overlap_next(&at);) {
        if (at.a->label != MG_NONE && at.a->label == at.b->label) {
            blots[at.a->label].holes++;
        }
    }
}

/* A ring counts with its middle, unless it is only a rim round some other area. */
static bool is_compact(const blot *shape, int64_t pixels, bool middle_is_on_its_area)
{
    double side = mg_max(shape->right - shape->left, shape->bottom - shape->top);
    int64_t filled = shape->holes >= 0 && middle_is_on_its_area ? shape->spanned : pixels;
    return (double)filled >= least_fullness * side * side;
}

/* True of a cross or a star in the middle of an area, and not of a sliver along its border. */
static bool stands_clear(const mg_rules *rules, const blot *shape, int area)
{
    const mg_raster *faces = &rules->provenance->faces;
    return mg_raster_label(faces, shape->left - 1, shape->top - 1) == area &&
           mg_raster_label(faces, shape->right, shape->top - 1) == area &&
           mg_raster_label(faces, shape->left - 1, shape->bottom) == area &&
           mg_raster_label(faces, shape->right, shape->bottom) == area;
}

static mapgen_status place_blot(mg_rules *rules, mg_marks *marks, const blot *shape,
                                const mg_piece *piece, const mg_cover *under)
{
    mg_place middle = mg_centroid(shape->moment, piece->pixels);
    bool has_area = 2 * under->most > piece->pixels && under->most_by < rules->map->areas.count;
    int area = has_area ? under->most_by : MG_NONE;
    bool is_dot = is_compact(shape, piece->pixels, mg_face_at(rules, middle) == area);
    if (is_dot && has_area) {
        mg_mark *mark = &marks->of_area[area];
        if (piece->pixels > mark->dot_pixels) {
            mark->dot_pixels = piece->pixels;
            mark->dot = middle;
        }
        return MAPGEN_OK;
    }
    if (is_dot || (has_area && stands_clear(rules, shape, area))) {
        mg_lost_blot lost = {{(int)middle.x, (int)middle.y}, is_dot, area};
        return MG_PUSH(rules->pool, &marks->lost, lost);
    }
    return MAPGEN_OK;
}

static mapgen_status find_covered(mg_rules *rules, mg_marks *marks, const mg_tally *overlaps,
                                  bool *fills_an_area)
{
    const mapgen_map *map = rules->map;
    int64_t *covered;
    MG_TRY(MG_NEW(rules->pool, covered, map->areas.count + map->scenery.count));
    for (int i = 0; i < overlaps->shares.count; i++) {
        const mg_share *share = &overlaps->shares.at[i];
        covered[share->b] += share->amount;
        if (mg_face_is_tile(map, share->b) && 2 * share->amount > map->areas.at[share->b].pixels) {
            fills_an_area[share->a] = true;
        }
    }
    for (int i = 0; i < map->areas.count; i++) {
        marks->of_area[i].is_covered = 2 * covered[i] > map->areas.at[i].pixels;
    }
    return MAPGEN_OK;
}

/* A blot that fills a tile is no dot for it, but may be one for a larger tile beside it. */
static bool lies_on_uncovered_tile(const mg_rules *rules, const mg_marks *marks,
                                   const mg_cover *under, int64_t pixels)
{
    return 2 * under->most > pixels && mg_face_is_tile(rules->map, under->most_by) &&
           !marks->of_area[under->most_by].is_covered;
}

mapgen_status mg_read_marks(mg_rules *rules, mg_marks *marks, mg_layer layer)
{
    mg_pool *pool = rules->pool;
    const mg_scan *scan = &rules->painting->scans[layer];
    *marks = (mg_marks){0};
    if (!scan->label) {
        return MAPGEN_OK;
    }
    mg_raster raster;
    mg_pieces pieces;
    MG_TRY(MG_NEW(pool, marks->of_area, rules->map->areas.count));
    MG_TRY(keep_only_marks(rules, scan, &raster));
    MG_TRY(mg_pieces_find(pool, &pieces, &raster, false));
    label_by_piece(&raster, &pieces);

    mg_tally overlaps = {0};
    mg_cover *covers;
    blot *blots;
    bool *is_solid;
    bool *fills_an_area;
    MG_TRY(MG_NEW(pool, blots, pieces.count));
    MG_TRY(MG_NEW(pool, is_solid, pieces.count));
    MG_TRY(MG_NEW(pool, fills_an_area, pieces.count));
    MG_TRY(mg_tally_overlaps(pool, &overlaps, &raster, &rules->provenance->faces));
    MG_TRY(mg_tally_covers(pool, &covers, &overlaps, pieces.count));
    MG_TRY(find_covered(rules, marks, &overlaps, fills_an_area));
    measure_blots(blots, &raster);
    mg_find_solid_labels(&raster, is_solid);

    for (int i = 0; i < pieces.count; i++) {
        if (is_solid[i] && (!fills_an_area[i] || lies_on_uncovered_tile(rules, marks, &covers[i],
                                                                        pieces.at[i].pixels))) {
            MG_TRY(place_blot(rules, marks, &blots[i], &pieces.at[i], &covers[i]));
        }
    }
    return MAPGEN_OK;
}
