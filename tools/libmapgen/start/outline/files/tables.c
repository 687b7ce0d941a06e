/* map.json and areas.csv, laid out for a person to edit. The JSON writer gives no spaces or
 * indents, so here it writes only the strings and the numbers. */
#include "base/cells.h"
#include "base/write.h"
#include "model/power_colors.h"
#include "start/outline/files/folder.h"

#include <string.h>

enum {
    IDS_ON_A_LINE = 6
};

/* Findings that follow from the geography or the flags, and that map.json therefore accepts. */
static const struct {
    const char *code, *why;
} expected[] = {
    {"split-coast", "its shores are apart on Earth"},
    {"reused-color", "its feature has parts that lie far apart"},
    {"distant-link", "it joins the two edges of the world, or land that nothing else reaches"},
    {"province-in-pieces", "it has islands or exclaves"},
    {"no-center", "there are fewer centers than provinces"},
};

static void write_string(FILE *file, const char *text)
{
    mg_write_text(&(mg_writer){.file = file}, NULL, text);
}

static void write_area_id(FILE *file, const mg_starter *starter, int area)
{
    bool is_sea = !mg_is_tile(starter, area);
    fprintf(file, "%s_%d", is_sea ? "SEA" : "TILE",
            1 + (is_sea ? area - starter->grid.tile_count : area));
}

/* Opens a list that has an item on each line, or goes on to its next item. */
static void begin_item(FILE *file, const char *key, int *count)
{
    if ((*count)++ == 0) {
        fprintf(file, ",\n  \"%s\": [\n    ", key);
    } else {
        fputs(",\n    ", file);
    }
}

static void end_list(FILE *file, int count)
{
    fputs(count ? "\n  ]" : "", file);
}

static void write_georeference(FILE *file, const mg_georeference *place)
{
    const double edges[] = {place->extent.left, place->extent.bottom, place->extent.right,
                            place->extent.top};
    fputs(",\n  \"georeference\": {\n    \"crs\": ", file);
    write_string(file, place->crs);
    for (int i = 0; i < MG_COUNT_OF(edges); i++) {
        fputs(i ? ", " : ",\n    \"extent\": [", file);
        mg_write_decimal(file, edges[i], MG_EXTENT_PLACES);
    }
    fputs("]\n  }", file);
}

static void write_links(FILE *file, const mg_starter *starter)
{
    int count = 0;
    while (count < starter->links.all.count) {
        mg_contact link = starter->links.all.at[count];
        begin_item(file, "links", &count);
        fputs("{\"add\": [\"", file);
        write_area_id(file, starter, link.a);
        fputs("\", \"", file);
        write_area_id(file, starter, link.b);
        fputs("\"]}", file);
    }
    end_list(file, count);
}

static void write_powers(FILE *file, const mg_starter *starter)
{
    int count = 0;
    for (int i = 0; i < starter->powers.count; i++) {
        begin_item(file, "powers", &count);
        fputs("{\"id\": ", file);
        write_string(file, starter->powers.at[i].id);
        fputs(", \"name\": ", file);
        write_string(file, starter->powers.at[i].name);
        const char *color = mg_starter_power_color(i);
        if (color) {
            fprintf(file, ", \"color\": \"%s\"", color);
        }
        fputc('}', file);
    }
    end_list(file, count);
}

/* One entry names all the areas, so that a new finding elsewhere is still reported. */
static void write_acceptance(FILE *file, const mapgen_report *findings, int index, int *count)
{
    int listed = 0;
    for (int i = 0; i < findings->findings.count; i++) {
        const mapgen_finding *finding = findings->findings.at[i];
        if (strcmp(finding->code, expected[index].code) != 0) {
            continue;
        }
        if (listed == 0) {
            begin_item(file, "accept", count);
            fprintf(file, "{\"code\": \"%s\", \"why\": \"%s\",\n     \"areas\": [",
                    expected[index].code, expected[index].why);
        }
        for (size_t k = 0; k < finding->area_count; k++) {
            if (listed > 0) {
                fputs(listed % IDS_ON_A_LINE ? ", " : ",\n               ", file);
            }
            write_string(file, finding->areas[k]);
            listed++;
        }
    }
    fputs(listed ? "]}" : "", file);
}

void mg_starter_write_config(FILE *file, const mg_starter *starter, const mapgen_report *findings)
{
    fputs("{\n  \"format\": 1", file);
    if (starter->request->title) {
        fputs(",\n  \"name\": ", file);
        write_string(file, starter->request->title);
    }
    write_georeference(file, &starter->view->place);
    fputs(",\n  \"islands\": \"separate\"", file);
    fputs(starter->grid.wraps ? ",\n  \"wrap\": true" : "", file);
    write_powers(file, starter);
    write_links(file, starter);
    int count = 0;
    for (int i = 0; i < MG_COUNT_OF(expected) && findings; i++) {
        write_acceptance(file, findings, i, &count);
    }
    end_list(file, count);
    fputs("\n}\n", file);
}

/* All of a row but its id. */
static mapgen_status write_row(FILE *file, const mg_starter *starter, const mg_zone *each,
                               mg_kind kind)
{
    mg_color_text color = mg_color_format(each->color, false);
    const char *cells[] = {
        mg_kind_words[kind],
        color.text,
        each->name,
        each->code,
        kind == MG_TILE ? mg_feature_text(starter->geography, each->feature, MG_COUNTRY_FIELD)
                        : NULL,
        each->power == MG_NONE ? NULL : starter->powers.at[each->power].id,
        mg_unit_words[each->unit],
        each->unit_coast,
        each->is_canal ? "yes" : NULL,
        each->is_lake ? "yes" : NULL,
    };
    mg_text row = {0};
    for (int i = 0; i < MG_COUNT_OF(cells); i++) {
        MG_TRY(mg_append(starter->scratch, &row, ","));
        MG_TRY(mg_append_cell(starter->scratch, &row, cells[i] ? cells[i] : ""));
    }
    fprintf(file, "%s\n", row.at);
    mg_release(starter->scratch, row.at);
    return MAPGEN_OK;
}

/* The byte order mark tells a spreadsheet that the names are UTF-8. */
mapgen_status mg_starter_write_table(FILE *file, const mg_starter *starter)
{
    fputs("\xef\xbb\xbf", file);
    fputs("id,kind,color,name,code,country,occupied_by,unit,unit_coast,canal,impassable\n", file);
    for (int i = 0; i < starter->areas.count; i++) {
        write_area_id(file, starter, i);
        MG_TRY(write_row(file, starter, &starter->areas.at[i],
                         mg_is_tile(starter, i) ? MG_TILE : MG_SEA));
    }
    for (int i = 0; i < starter->provinces.count; i++) {
        fprintf(file, "PROVINCE_%d", i + 1);
        MG_TRY(write_row(file, starter, &starter->provinces.at[i], MG_PROVINCE));
    }
    for (int i = 0; i < starter->regions.count; i++) {
        fprintf(file, "REGION_%d", i + 1);
        MG_TRY(write_row(file, starter, &starter->regions.at[i], MG_REGION));
    }
    return MAPGEN_OK;
}
