/* The border graph, for Graphviz. Each node is pinned where its area lies. */
#include "model/letters.h"
#include "write/export/facts.h"
#include "write/export/losses.h"

#include <math.h>

enum {
    LONGEST_STRING = 4000, /* Graphviz stops at 16,384 bytes, but joins strings at a plus */
    POINTS_FOR_AN_AREA = 130
};

/* Graphviz undoes the doubling of a backslash, and decodes entities, only in what it draws. */
static void put_quoted(FILE *file, const char *text, bool is_drawn)
{
    putc('"', file);
    for (int length = 0; *text; text++, length++) {
        if (length >= (is_drawn ? LONGEST_STRING / 2 : LONGEST_STRING) && (*text & 0xc0) != 0x80) {
            fputs("\" + \"", file);
            length = 0;
        }
        if (*text == '"' || *text == '\\') {
            putc('\\', file);
        }
        putc(*text, file);
        if (*text == '&' && is_drawn) {
            fputs("amp;", file);
        }
    }
    putc('"', file);
}

static void put_fact(FILE *file, const char *name, const char *text)
{
    fprintf(file, ", \"data-%s\"=", name);
    put_quoted(file, text, false);
}

static mapgen_status put_node(mg_facts *facts, FILE *file, int index, double scale)
{
    const mapgen_map *map = facts->job->map;
    const mg_area *area = &map->areas.at[index];
    const char *label;
    MG_TRY(mg_one_line(facts->job->pool, &label, mg_area_title(area)));
    fputs("  ", file);
    put_quoted(file, area->id, false);
    fputs(" [label=", file);
    put_quoted(file, label, true);
    fprintf(file, ", pos=\"%ld,%ld!\", fillcolor=\"%s\"%s%s", lround(area->anchor.x * scale),
            lround((map->height - area->anchor.y) * scale), mg_fill_of(map, area).text,
            area->kind == MG_SEA ? ", shape=ellipse" : "", area->center ? ", penwidth=2.5" : "");
    mg_facts_put(facts, MG_AREAS_TABLE, index, file, put_fact);
    fputs("];\n", file);
    return MAPGEN_OK;
}

/* Names the area that a unit must start from, if it crosses the border only one way. */
static void put_start(const mg_export *job, FILE *file, const mg_border *border, mg_unit unit)
{
    bool goes = mg_export_can_move(job, unit, border->a, border->b);
    if (goes != mg_export_can_move(job, unit, border->b, border->a)) {
        put_fact(file, unit == MG_ARMY ? "army-from" : "navy-from",
                 job->map->areas.at[goes ? border->a : border->b].id);
    }
}

static void put_edge(const mg_export *job, FILE *file, const mg_border *border)
{
    bool armies = mg_map_moves_between(job->map, MG_ARMY, border->a, border->b).count > 0;
    bool navies = mg_map_moves_between(job->map, MG_NAVY, border->a, border->b).count > 0;
    fputs("  ", file);
    put_quoted(file, job->map->areas.at[border->a].id, false);
    fputs(" -- ", file);
    put_quoted(file, job->map->areas.at[border->b].id, false);
    fprintf(file, " [\"data-kind\"=%s, \"data-border-px\"=%d", border->is_link ? "link" : "border",
            border->length);
    fputs(armies ? ", \"data-army\"=true" : "", file);
    fputs(navies ? ", \"data-navy\"=true" : "", file);
    put_start(job, file, border, MG_ARMY);
    put_start(job, file, border, MG_NAVY);
    mg_way way = mg_map_way_across(job->map, border);
    if (way == MG_A_TO_B || way == MG_B_TO_A) {
        fputs(way == MG_A_TO_B ? ", dir=forward" : ", dir=back", file);
    }
    fputs(navies && !armies ? ", color=\"#6f9fc8\"" : "", file);
    if (border->is_link || (!armies && !navies)) {
        fputs(border->is_link ? ", style=dashed" : ", style=dotted", file);
    }
    fputs("];\n", file);
}

mapgen_status mg_export_dot(mg_export *job)
{
    const mapgen_map *map = job->map;
    FILE *file;
    mg_facts facts;
    MG_TRY(mg_export_open(job, NULL, &file));
    MG_TRY(mg_facts_gather(&facts, job));
    fputs("graph ", file);
    put_quoted(file, map->name, false);
    fputs(" {\n  graph [layout=neato, inputscale=72, outputorder=edgesfirst", file);
    mg_facts_put_game(&facts, file, put_fact);
    fputs("];\n"
          "  node [shape=box, style=\"filled,rounded\", color=\"#3b3226\", fontname=Helvetica,\n"
          "        fontsize=11, width=0.3, height=0.3, margin=\"0.06,0.03\"];\n"
          "  edge [color=\"#7a6a50\"];\n",
          file);
    double scale = POINTS_FOR_AN_AREA * sqrt(map->areas.count / ((double)map->width * map->height));
    for (int i = 0; i < map->areas.count; i++) {
        MG_TRY(put_node(&facts, file, i, scale));
    }
    for (int i = 0; i < map->borders.count; i++) {
        put_edge(job, file, &map->borders.at[i]);
    }
    fputs("}\n", file);
    int lost = facts.unwritten - mg_count_bonus_cells(map);
    if (lost <= 0) {
        return MAPGEN_OK;
    }
    return mg_report(job->report, MG_NOTE("lost-properties"),
                     "%s: the dot format has no place for the cells of your own columns for "
                     "provinces and regions, of which the map has %d.",
                     job->path, lost);
}
