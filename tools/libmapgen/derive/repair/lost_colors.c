/* Saying why rows found no paint of their colour: it was changed, its layer is gone, or neither. */
#include "derive/repair/sheet.h"

enum {
    NEAR_COLOR = 8,     /* as far as a colour profile or a slip of the picker moves a channel */
    MOST_COMPARED = 100 /* rows that are held against every new colour */
};

/* By sheet. */
typedef struct changes {
    int lost_rows, new_colors;
    const mg_swatch *last_new;
    int compared;
} changes;

static bool has_lost_color(const mg_painting *painting, int row)
{
    return painting->row_has_no_paint[row] && !painting->design->rows.at[row].has_point;
}

static bool is_new(const mg_swatch *swatch)
{
    return swatch->is_unlisted && swatch->pixels > 0;
}

/* The tile layer may hold seas, but the sea layer holds no tiles. */
static bool could_be(const mg_swatch *swatch, const mg_row *row)
{
    return is_new(swatch) && !(row->kind == MG_TILE && swatch->layer == MG_SEAS);
}

static void count_changes(const mg_painting *painting, changes found[MG_SHEET_COUNT])
{
    for (int i = 0; i < painting->design->rows.count; i++) {
        mg_kind kind = painting->design->rows.at[i].kind;
        found[mg_sheet_of_kind(kind)].lost_rows += has_lost_color(painting, i);
    }
    for (int name = 0; name < MG_SHEET_COUNT; name++) {
        const mg_sheet *sheet = &painting->sheets[name];
        for (int i = 0; i < sheet->swatches.count; i++) {
            if (is_new(&sheet->swatches.at[i])) {
                found[name].new_colors++;
                found[name].last_new = &sheet->swatches.at[i];
            }
        }
    }
}

/* The one new colour if one row has lost its own, or else a new colour that is nearly the row's. */
static const mg_swatch *find_successor(const mg_sheet *sheet, changes *found, const mg_row *row)
{
    if (found->lost_rows == 1 && found->new_colors == 1) {
        return could_be(found->last_new, row) ? found->last_new : NULL;
    }
    if (found->compared++ >= MOST_COMPARED) {
        return NULL;
    }
    const mg_swatch *nearest = NULL;
    int least = NEAR_COLOR + 1;
    for (int i = 0; i < sheet->swatches.count; i++) {
        const mg_swatch *swatch = &sheet->swatches.at[i];
        if (could_be(swatch, row) && mg_color_distance(swatch->color, row->color) < least) {
            least = mg_color_distance(swatch->color, row->color);
            nearest = swatch;
        }
    }
    return nearest;
}

static mapgen_status word_remedy(mg_painting *painting, int index, const char **remedy)
{
    const mg_swatch *successor = painting->recolored_as[index];
    mg_layer other = mg_layer_with(painting, painting->design->rows.at[index].color);
    if (other != MG_LAYER_COUNT) {
        return mg_format(painting->pool, remedy,
                         ", but the %s layer has that colour. Correct the row's kind or colour, or "
                         "remove the row",
                         mg_layer_words[other]);
    }
    if (successor) {
        return mg_format(painting->pool, remedy,
                         ", but %s at %d,%d has no row. If that is the same shape recoloured, put "
                         "its colour in this row; otherwise remove the row",
                         mg_swatch_color(painting, successor).text, successor->first.x,
                         successor->first.y);
    }
    *remedy = ". Correct the colour or remove the row";
    return MAPGEN_OK;
}

static mapgen_status report_row(mg_painting *painting, int index)
{
    const mg_row *row = &painting->design->rows.at[index];
    const char *remedy;
    MG_TRY(word_remedy(painting, index, &remedy));
    mg_color_text color = mg_color_format(row->color, row->color != mg_color_narrow(row->color));
    return mg_report_unmatched(painting, row, NULL, "no %s is painted %s%s.",
                               row->kind ? mg_kind_words[row->kind] : "tile or sea", color.text,
                               remedy);
}

/* Of one layer, or of any for MG_LAYER_COUNT. */
static int count_shapes(const mg_painting *painting, mg_kind kind, mg_layer layer)
{
    const mg_sheet *sheet = &painting->sheets[mg_sheet_of_kind(kind)];
    int count = 0;
    for (int i = 0; i < sheet->swatches.count; i++) {
        const mg_swatch *swatch = &sheet->swatches.at[i];
        count += swatch->role == MG_SHAPE && swatch->kind == kind &&
                 (layer == MG_LAYER_COUNT || swatch->layer == layer);
    }
    return count;
}

/* The rows of a layer that is missing or empty have one cause, and so get one error. The tile layer
 * may hold some seas all the same, or may be where they were. */
static mapgen_status report_layer(mg_painting *painting, mg_kind kind, int new_colors)
{
    const mg_design *design = painting->design;
    mg_layer layer = mg_layer_of_kind(kind);
    if (design->is_paradox || design->layer_is_off[layer] || count_shapes(painting, kind, layer)) {
        return MAPGEN_OK;
    }
    const mg_row *first = NULL;
    int count = 0;
    for (int i = 0; i < design->rows.count; i++) {
        const mg_row *row = &design->rows.at[i];
        if (row->kind == kind && has_lost_color(painting, i) &&
            mg_layer_with(painting, row->color) == MG_LAYER_COUNT) {
            first = count++ ? first : row;
        }
    }
    int others = count_shapes(painting, kind, MG_LAYER_COUNT);
    painting->lacks_layer[kind] = count > others && (others == 0 || new_colors == 0);
    if (!first || !painting->lacks_layer[kind] || kind == MG_TILE) {
        return MAPGEN_OK; /* the rules say that the tile layer is empty */
    }
    const char *label = painting->scans[layer].label;
    return mg_report_unmatched(painting, first, NULL,
                               "no %s is painted %s, and %s is %s. Restore the layer, or correct "
                               "or remove the %d row%s for %s.",
                               mg_kind_words[kind], mg_color_format(first->color, false).text,
                               label ? label : "its layer", label ? "empty" : "missing", count,
                               mg_plural(count), mg_layer_words[layer]);
}

mapgen_status mg_report_lost_colors(mg_painting *painting)
{
    const mg_design *design = painting->design;
    changes found[MG_SHEET_COUNT] = {0};
    count_changes(painting, found);
    MG_TRY(MG_NEW(painting->pool, painting->recolored_as, design->rows.count));
    for (mg_kind kind = MG_TILE; kind < MG_KIND_COUNT; kind++) {
        MG_TRY(report_layer(painting, kind, found[mg_sheet_of_kind(kind)].new_colors));
    }
    painting->lacks_layer[MG_NO_KIND] = count_shapes(painting, MG_TILE, MG_TILES) == 0;
    for (int i = 0; i < design->rows.count; i++) {
        const mg_row *row = &design->rows.at[i];
        mg_sheet_name name = mg_sheet_of_kind(row->kind);
        if (!has_lost_color(painting, i)) {
            continue;
        }
        bool is_elsewhere = mg_layer_with(painting, row->color) != MG_LAYER_COUNT;
        if (!is_elsewhere) {
            painting->recolored_as[i] = find_successor(&painting->sheets[name], &found[name], row);
        }
        if (is_elsewhere || !painting->lacks_layer[row->kind]) {
            MG_TRY(report_row(painting, i));
        }
    }
    return MAPGEN_OK;
}
