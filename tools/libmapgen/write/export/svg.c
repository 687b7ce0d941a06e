/* The map as SVG: a path for each area, in groups that Inkscape takes for layers. Styles are
 * attributes, which any rule of a page's own overrides. */
#include "base/write.h"
#include "model/letters.h"
#include "picture/draw/style.h"
#include "write/export/facts.h"
#include "write/export/svg_ids.h"

#include <math.h>

#define INK "#3b3226"

typedef struct writer {
    mg_export *job;
    const mapgen_map *map;
    FILE *file;
    mg_facts facts;
    mg_svg_ids ids;
    double dot; /* the width of a center, by which all else is sized */
} writer;

static void put_number(FILE *file, const char *name, double number)
{
    mg_write_attribute(file, name, number, 2);
}

static void put_fact(FILE *file, const char *name, const char *text)
{
    fprintf(file, " data-%s=\"", name);
    mg_write_markup(file, text);
    putc('"', file);
}

static mapgen_status open_layer(writer *to, const char *name, const char *style, double line)
{
    const char *id = name;
    MG_TRY(mg_names_claim(to->job->pool, &to->ids.taken, &id, "-", 1, 1));
    fprintf(to->file, "<g id=\"%s\" inkscape:groupmode=\"layer\" inkscape:label=\"%c%s\" %s", id,
            mg_upper(*name), name + 1, style);
    put_number(to->file, "stroke-width", line * to->dot);
    fputs(">\n", to->file);
    return MAPGEN_OK;
}

/* Holes run against their shells, so either fill rule leaves them open. */
static mapgen_status put_outline(writer *to, mg_table_id table, int row)
{
    mg_rows *rows = &to->job->rows;
    fputs(" d=\"", to->file);
    MG_TRY(mg_rows_write_path(rows, to->file, mg_rows_shape(rows, table, row),
                              mg_shown_scale(to->map)));
    putc('"', to->file);
    return MAPGEN_OK;
}

/* Lists of element ids: where the unit can go, or with MG_NO_UNIT the neighbours. */
static void put_neighbors(const writer *to, int area, const char *name, mg_unit unit)
{
    const char *joint = "";
    fprintf(to->file, " data-%s=\"", name);
    for (int i = 0; i < to->job->neighbors[area].count; i++) {
        int other = mg_export_neighbor(to->job, area, i);
        if (unit == MG_NO_UNIT || mg_export_can_move(to->job, unit, area, other)) {
            fprintf(to->file, "%s%s", joint, to->ids.at[MG_AREAS_TABLE][other]);
            joint = " ";
        }
    }
    putc('"', to->file);
}

static mapgen_status put_area(writer *to, int index)
{
    const mg_area *area = &to->map->areas.at[index];
    fprintf(to->file, "<path id=\"%s\" class=\"area %s\" fill=\"%s\"",
            to->ids.at[MG_AREAS_TABLE][index], mg_kind_words[area->kind],
            mg_fill_of(to->map, area).text);
    mg_facts_put(&to->facts, MG_AREAS_TABLE, index, to->file, put_fact);
    put_neighbors(to, index, "neighbors", MG_NO_UNIT);
    put_neighbors(to, index, "army-moves", MG_ARMY);
    put_neighbors(to, index, "navy-moves", MG_NAVY);
    MG_TRY(put_outline(to, MG_AREAS_TABLE, index));
    fputs("><title>", to->file);
    mg_write_markup(to->file, mg_area_title(area));
    fputs("</title></path>\n", to->file);
    return MAPGEN_OK;
}

static mapgen_status put_areas(writer *to, mg_kind kind, const char *name, const char *style)
{
    MG_TRY(open_layer(to, name, style, 0.07));
    for (int i = 0; i < to->map->areas.count; i++) {
        MG_TRY(to->map->areas.at[i].kind == kind ? put_area(to, i) : MAPGEN_OK);
    }
    fputs("</g>\n", to->file);
    return MAPGEN_OK;
}

static mapgen_status put_shapes(writer *to, mg_table_id table, const char *style, double line)
{
    if (to->job->rows.count[table] == 0) {
        return MAPGEN_OK;
    }
    MG_TRY(open_layer(to, mg_tables[table].name, style, line));
    for (int row = 0; row < to->job->rows.count[table]; row++) {
        fputs("<path", to->file);
        if (table == MG_SCENERY_TABLE) {
            put_fact(to->file, "color", to->map->scenery.at[row] ? to->map->scenery.at[row] : "");
        } else {
            fprintf(to->file, " id=\"%s\"", to->ids.at[table][row]);
            mg_facts_put(&to->facts, table, row, to->file, put_fact);
        }
        MG_TRY(put_outline(to, table, row));
        fputs("/>\n", to->file);
    }
    fputs("</g>\n", to->file);
    return MAPGEN_OK;
}

static mapgen_status put_centers(writer *to)
{
    MG_TRY(open_layer(to, "centers", "fill=\"#ffffff\" stroke=\"" INK "\" pointer-events=\"none\"",
                      0.16));
    for (int i = 0; i < to->map->areas.count; i++) {
        const mg_area *area = &to->map->areas.at[i];
        if (area->center) {
            fprintf(to->file, "<circle data-area=\"%s\"", to->ids.at[MG_AREAS_TABLE][i]);
            put_number(to->file, "cx", area->center_at.x);
            put_number(to->file, "cy", area->center_at.y);
            put_number(to->file, "r", 0.42 * to->dot);
            fputs("/>\n", to->file);
        }
    }
    fputs("</g>\n", to->file);
    return MAPGEN_OK;
}

/* The middle, if there is no room for both margins. */
static double keep_inside(double at, double margin, int side)
{
    margin = fmin(margin, side / 2.0);
    return fmax(margin, fmin(at, side - margin));
}

/* A name is as large as fits its area, lies below a center that is in its way, and stays on the
 * picture. The font is the viewer's, so its width is a guess. */
static void put_label(const writer *to, int index)
{
    const mg_area *area = &to->map->areas.at[index];
    int letters = mg_max(mg_count_letters(area->name), 1);
    double room = 2 * sqrt((double)area->pixels) / letters;
    double size = fmax(fmin(room, 1.4 * to->dot), 0.8 * to->dot);
    double y = area->anchor.y + 0.35 * size;
    if (area->center && fabs(area->center_at.y - area->anchor.y) < size) {
        double below = area->center_at.y + 0.5 * to->dot + size;
        y = below + 0.25 * size <= to->map->height ? below
                                                   : area->center_at.y - 0.5 * to->dot - 0.3 * size;
    }
    fprintf(to->file, "<text data-area=\"%s\"%s", to->ids.at[MG_AREAS_TABLE][index],
            area->kind == MG_SEA ? " font-style=\"italic\" fill=\"#33597f\"" : "");
    put_number(to->file, "x", keep_inside(area->anchor.x, 0.3 * size * letters, to->map->width));
    put_number(to->file, "y",
               keep_inside(y - 0.35 * size, 0.6 * size, to->map->height) + 0.35 * size);
    put_number(to->file, "font-size", size);
    putc('>', to->file);
    mg_write_markup(to->file, area->name);
    fputs("</text>\n", to->file);
}

static mapgen_status put_labels(writer *to)
{
    MG_TRY(open_layer(to, "labels",
                      "fill=\"" INK "\" font-family=\"sans-serif\" text-anchor=\"middle\" "
                      "pointer-events=\"none\"",
                      0));
    for (int i = 0; i < to->map->areas.count; i++) {
        if (to->map->areas.at[i].name) {
            put_label(to, i);
        }
    }
    fputs("</g>\n", to->file);
    return MAPGEN_OK;
}

static void put_head(const writer *to)
{
    const mapgen_map *map = to->map;
    fprintf(to->file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" "
            "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" width=\"%d\" "
            "height=\"%d\" viewBox=\"0 0 %d %d\" stroke-linejoin=\"round\"%s",
            map->width, map->height, map->width, map->height,
            map->wrap ? " data-wrap=\"true\"" : "");
    mg_facts_put_game(&to->facts, to->file, put_fact);
    fputs(">\n<title>", to->file);
    mg_write_markup(to->file, map->name);
    fputs("</title>\n", to->file);
}

mapgen_status mg_export_svg(mg_export *job)
{
    static const char outlines[] = "fill=\"none\" stroke=\"" INK "\" pointer-events=\"none\"";
    writer to = {.job = job, .map = job->map};
    mg_style style;
    MG_TRY(mg_export_open(job, NULL, &to.file));
    MG_TRY(mg_style_for_map(&style, job->map));
    to.dot = 2 * style.centers.radius;
    MG_TRY(mg_facts_gather(&to.facts, job));
    MG_TRY(mg_give_svg_ids(job, &to.ids));

    put_head(&to);
    MG_TRY(put_areas(&to, MG_SEA, "seas", "stroke=\"#7fa3c4\""));
    MG_TRY(put_shapes(&to, MG_SCENERY_TABLE, "fill=\"#cfcbc2\" stroke=\"#8a857a\"", 0.07));
    MG_TRY(put_areas(&to, MG_TILE, "tiles", "stroke=\"#7a6a50\""));
    MG_TRY(put_shapes(&to, MG_PROVINCES_TABLE, outlines, 0.09));
    MG_TRY(put_shapes(&to, MG_REGIONS_TABLE, outlines, 0.15));
    MG_TRY(put_centers(&to));
    MG_TRY(put_labels(&to));
    fputs("</svg>\n", to.file);
    return MAPGEN_OK;
}
