/* map.json and areas.csv, laid out for a person to edit. */
#include "base/cells.h"
#include "base/write.h"
#include "model/power_colors.h"
#include "source/design/config.h"
#include "start/outline/files/folder.h"

/* Findings that follow from the geography or the flags, and that map.json therefore accepts. */
static const mg_expected expected[] = {
    {"split-coast", "its shores are apart on Earth"},
    {"reused-color", "its feature has parts that lie far apart"},
    {"distant-link", "it joins the two edges of the world, or land that nothing else reaches"},
    {"province-in-pieces", "it has islands or exclaves"},
    {"no-center", "there are fewer centers than provinces"},
    {"possible-wrap", "its left and right edges do not meet on Earth"},
};

typedef struct area_id {
    char text[sizeof "TILE_-2147483648"];
} area_id;

static area_id id_of(const mg_starter *starter, int area)
{
    area_id id;
    if (mg_is_tile(starter, area)) {
        snprintf(id.text, sizeof id.text, "TILE_%d", area + 1);
    } else {
        snprintf(id.text, sizeof id.text, "SEA_%d", area - starter->grid.tile_count + 1);
    }
    return id;
}

static void write_georeference(mg_writer *json, const mg_georeference *place)
{
    const double edges[] = {place->extent.left, place->extent.bottom, place->extent.right,
                            place->extent.top};
    mg_write_open(json, "georeference", '{');
    json->breaks_line = true;
    mg_write_text(json, "crs", place->crs);
    json->breaks_line = true;
    mg_write_open(json, "extent", '[');
    for (int i = 0; i < MG_COUNT_OF(edges); i++) {
        mg_write_number(json, NULL, edges[i], MG_EXTENT_PLACES);
    }
    mg_write_close(json, ']');
    json->breaks_line = true;
    mg_write_close(json, '}');
}

static void write_links(mg_writer *json, const mg_starter *starter)
{
    for (int i = 0; i < starter->links.all.count; i++) {
        mg_grid_contact link = starter->links.all.at[i];
        mg_open_item(json, "links", i == 0);
        mg_write_open(json, "add", '[');
        mg_write_text(json, NULL, id_of(starter, link.a).text);
        mg_write_text(json, NULL, id_of(starter, link.b).text);
        mg_write_close(json, ']');
        mg_write_close(json, '}');
    }
    mg_close_items(json, starter->links.all.count);
}

static void write_powers(mg_writer *json, const mg_starter *starter)
{
    for (int i = 0; i < starter->powers.count; i++) {
        mg_open_item(json, "powers", i == 0);
        mg_write_text(json, "id", starter->powers.at[i].id);
        mg_write_text(json, "name", starter->powers.at[i].name);
        const char *color = mg_starter_power_color(i);
        mg_write_text_if_any(json, "color", color);
        mg_write_close(json, '}');
    }
    mg_close_items(json, starter->powers.count);
}

void mg_starter_write_config(FILE *file, const mg_starter *starter, const mapgen_report *findings)
{
    mg_writer json = {.file = file, .is_spaced = true};
    mg_write_open(&json, NULL, '{');
    mg_write_whole(&json, "format", MG_DESIGN_FORMAT);
    mg_write_text_if_any(&json, "name", starter->request->title);
    write_georeference(&json, &starter->view->place);
    mg_write_text(&json, "islands", "separate");
    if (starter->grid.wraps) {
        mg_write_flag(&json, "wrap", true);
    }
    write_powers(&json, starter);
    write_links(&json, starter);
    if (findings) {
        mg_write_acceptances(&json, expected, MG_COUNT_OF(expected), findings);
    }
    mg_write_close(&json, '}');
    fputc('\n', file);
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
        fputs(id_of(starter, i).text, file);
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
