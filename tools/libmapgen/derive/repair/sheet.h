/* Paint with a meaning: which colours are shapes, and which rows of the table they have. */
#ifndef MG_SHEET_H
#define MG_SHEET_H

#include "derive/scan/layer.h"

typedef enum mg_role {
    MG_SHAPE,
    MG_SCENERY,
    MG_BLANK, /* counts as unpainted */
    MG_INK,
    MG_SPECK
} mg_role;

/* One colour of one layer, or one piece of it that a row's point has claimed. */
typedef struct mg_swatch {
    mg_color color;
    mg_layer layer;
    mg_role role;
    mg_kind kind;
    int row;          /* in the design, or MG_NONE */
    bool is_solid;    /* it has a block of 2 x 2 pixels in its own layer */
    bool is_unlisted; /* it would be a shape, but has no row by colour or point */
    bool is_ink;      /* whose role becomes scenery once the lines are filled */
    mg_point first;   /* in its own layer, where it may be hidden */
    int64_t pixels;   /* that show on the finished sheet */
    const char *id;   /* given by the rules */
} mg_swatch;

/* The board is the tile layer over the sea layer. Provinces and regions have a sheet each. */
typedef enum mg_sheet_name {
    MG_BOARD,
    MG_PROVINCE_SHEET,
    MG_REGION_SHEET,
    MG_SHEET_COUNT
} mg_sheet_name;

enum {
    MG_FILLED_INK, /* which went to a neighbour */
    MG_UNFILLED_INK
};

typedef struct mg_sheet {
    mg_raster raster; /* labelled by swatch; without runs if the map has no such layer */
    MG_ARRAY(mg_swatch) swatches;
    bool has_soft_lines;
    mg_raster lines; /* labelled as below where there was ink; without runs if the map has none */
} mg_sheet;

/* A province or a region that only the table makes. */
typedef struct mg_unpainted_group {
    const char *id, *name;
    mg_kind kind;
    int row; /* or MG_NONE, if only cells name it */
    bool has_tiles;
} mg_unpainted_group;

/* What the steps of this stage work on. */
typedef struct mg_painting {
    mg_pool *pool; /* owns the sheets, and the scans' rasters */
    const mg_design *design;
    mapgen_report *report;
    mg_scan scans[MG_LAYER_COUNT];
    mg_sheet sheets[MG_SHEET_COUNT];
    int first_swatch[MG_LAYER_COUNT]; /* a layer's paints are consecutive swatches of its sheet */
    bool *row_has_no_paint;
    /* By row: the new colour that seems to have taken the place of its own, or NULL. */
    const mg_swatch **recolored_as;
    bool lacks_layer[MG_KIND_COUNT]; /* rows have colours of that kind, and nothing is painted */
    MG_ARRAY(mg_unpainted_group) unpainted_groups; /* the rules list them, in the map's order */
} mg_painting;

/* Makes the sheets from the scans, whose rasters it uses up but for the two of marks. Afterwards
 * only shapes show, and scenery on the board. Errors in the table are reported, not returned. */
mapgen_status mg_prepare_sheets(mg_painting *painting);

static inline mg_sheet_name mg_sheet_of_kind(mg_kind kind)
{
    return kind == MG_PROVINCE ? MG_PROVINCE_SHEET : kind == MG_REGION ? MG_REGION_SHEET : MG_BOARD;
}

static inline mg_layer mg_layer_of_kind(mg_kind kind)
{
    return (mg_layer)(MG_TILES + kind - MG_TILE);
}

static inline mg_role mg_role_of(const mg_sheet *sheet, int label)
{
    return label == MG_NONE ? MG_BLANK : sheet->swatches.at[label].role;
}

static inline const char *mg_swatch_file(const mg_painting *painting, const mg_swatch *swatch)
{
    return painting->scans[swatch->layer].label;
}

static inline mg_color_text mg_swatch_color(const mg_painting *painting, const mg_swatch *swatch)
{
    return mg_color_format(swatch->color, painting->scans[swatch->layer].is_wide);
}

/* Whether the row finds its shape by its paint, not by an id. */
static inline bool mg_row_is_pinned(const mg_row *row)
{
    return row->has_point || row->color != MG_NO_COLOR;
}

static inline bool mg_row_has_color(const mg_row *row, const mg_swatch *swatch)
{
    return row->color == swatch->color || row->color == mg_color_narrow(swatch->color);
}

/* The row that speaks for the shape on which a row's point lies. */
static inline int mg_main_row(const mg_design *design, int row)
{
    return design->rows.at[row].is_extra ? design->rows.at[row].main_row : row;
}

/* What a message calls a row. */
static inline const char *mg_row_title(const mg_row *row)
{
    return row->name ? row->name : row->id ? row->id : "no name";
}

/* mg_report, with the file and line of an mg_origin before the message. */
#define MG_REPORT_AT(report, finding, origin, format, ...)                                         \
    mg_report(report, finding, "%s, line %d: " format, (origin).file, (origin).line, __VA_ARGS__)

/* "Name (ID)", or as much of it as the row has, or NULL. The pool or the row owns it. */
mapgen_status mg_describe_row(mg_pool *pool, const char **title, const mg_row *row);
/* Reports that a row finds no shape, by its line and its name. `at` may be NULL. */
mapgen_status mg_report_unmatched(mg_painting *painting, const mg_row *row, const mg_point *at,
                                  const char *cause, ...) MG_PRINTF(4);

/* The steps, in order. */
mapgen_status mg_adopt_rgb_columns(mg_painting *painting);
mapgen_status mg_match_color_rows(mg_painting *painting);
mapgen_status mg_overlay_layers(mg_painting *painting);
mapgen_status mg_find_soft_edges(mg_painting *painting, mg_sheet *sheet);
mapgen_status mg_match_point_rows(mg_painting *painting);
mapgen_status mg_check_scenery(mg_painting *painting);
mapgen_status mg_fill_ink(mg_painting *painting, mg_sheet *sheet);
mapgen_status mg_mend(mg_painting *painting, mg_sheet *sheet);
mapgen_status mg_report_lost_colors(mg_painting *painting);

/* The first layer of shapes that has the colour, or MG_LAYER_COUNT. */
mg_layer mg_layer_with(const mg_painting *painting, mg_color color);

/* Gives a swatch to a row, unless another row has it, which is reported. */
mapgen_status mg_claim_swatch(mg_painting *painting, mg_swatch *swatch, int row);

#endif
