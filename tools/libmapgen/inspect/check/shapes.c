/* Shapes that look like accidents: a colour used twice, a sliver of sea, a speck of an area. */
#include "inspect/check/slivers.h"

#include <math.h>

enum {
    SMALLEST_MARKER = 6,
    LARGEST_MARKER = 24,
    MARKERS_ACROSS_A_TILE = 8
};

typedef struct outlier {
    int piece;
    mg_box box;
    double gap;
} outlier;

typedef MG_ARRAY(outlier) outliers;

static int compare_outliers(const void *first, const void *second)
{
    const outlier *a = first;
    const outlier *b = second;
    return a->gap != b->gap ? MG_COMPARE(a->gap, b->gap) : MG_COMPARE(a->piece, b->piece);
}

/* Far islands are often one area on purpose; a far piece among other tiles seldom is. */
static mapgen_status report_reuse(mg_checker *checker, int index, const outlier *far, double gap,
                                  const mg_setting *own)
{
    const mg_area *area = &checker->map->areas.at[index];
    mg_point at = checker->measures.sizes[far->piece].edge;
    mapgen_finding finding = *MG_WARNING("reused-color", MG_ON(area), MG_AT(at.x, at.y),
                                         .layer = mg_layer_of_area(checker, index), .weight = gap);
    if (area->kind == MG_TILE && own->by_sea && !own->by_tile) {
        finding.severity = MAPGEN_NOTE;
    }
    return mg_point_out(checker, &finding,
                        "has a piece of %lld px that lies %d px or more from the rest of %s, at "
                        "%d,%d",
                        (long long)own->pixels, (int)gap, area->color, (int)area->anchor.x,
                        (int)area->anchor.y);
}

/* The area grows from its largest piece outwards, so that a chain of islands holds together. */
static mapgen_status check_spread(mg_checker *checker, int area, const mg_setting *settings,
                                  outliers *others)
{
    const mg_measures *measures = &checker->measures;
    const mg_buckets *pieces = &measures->pieces_by_area;
    mg_box reached = measures->sizes[measures->largest_piece[area]].box;
    others->count = 0;
    for (int i = pieces->starts[area]; i < pieces->starts[area + 1]; i++) {
        int piece = pieces->items[i];
        mg_box box = mg_box_beside(checker->map, measures->sizes[piece].box, reached);
        if (!mg_is_sliver(checker, settings, piece)) {
            MG_TRY(MG_PUSH(checker->pool, others, (outlier){piece, box, mg_box_gap(box, reached)}));
        }
    }
    MG_SORT(others, compare_outliers);
    for (int i = 0; i < others->count; i++) {
        const outlier *next = &others->at[i];
        double gap = mg_box_gap(next->box, reached);
        const mg_setting *own = &settings[measures->sizes[next->piece].whole];
        if (mg_is_far(checker, gap, &checker->map->areas.at[area], own->pixels)) {
            return report_reuse(checker, area, next, gap, own);
        }
        reached = mg_box_around(reached, next->box);
    }
    return MAPGEN_OK;
}

/* Four times the pixels over the perimeter is a square's side, and twice a strip's width. */
static mapgen_status check_room(mg_checker *checker, int index, const mg_setting *settings)
{
    const mg_measures *measures = &checker->measures;
    const mg_area *area = &checker->map->areas.at[index];
    const mg_setting *own = &settings[measures->sizes[measures->largest_piece[index]].whole];
    double marker = fmax(SMALLEST_MARKER, measures->usual_width / MARKERS_ACROSS_A_TILE);
    marker = fmin(fmin(marker, LARGEST_MARKER), measures->usual_width / 2);
    bool is_placed = checker->provenance && mg_row_of_area(checker->map, index)->has_anchor;
    if (4 * own->pixels >= marker * own->perimeter || !mg_has_moves(area) || is_placed) {
        return MAPGEN_OK;
    }
    return mg_point_out(checker,
                        MG_NOTE("tiny-area", MG_ON(area), MG_AT(area->anchor.x, area->anchor.y),
                                .layer = mg_layer_of_area(checker, index), .weight = -own->pixels),
                        "is too small or too thin to hold a marker %d px wide", (int)ceil(marker));
}

mapgen_status mg_check_shapes(mg_checker *checker)
{
    mg_setting *settings;
    outliers others = {0};
    MG_TRY(mg_find_settings(checker, &settings));
    MG_TRY(mg_check_slivers(checker, settings));
    for (int area = 0; area < checker->map->areas.count; area++) {
        if (!checker->map->areas.at[area].impassable) {
            MG_TRY(check_spread(checker, area, settings, &others));
        }
        MG_TRY(check_room(checker, area, settings));
    }
    return MAPGEN_OK;
}
