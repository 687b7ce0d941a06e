/* The game file: territories, connections and the starting position. */
#include "base/write.h"
#include "write/export/triplea/triplea.h"

#include <string.h>

enum {
    CENTER_INCOME = 2
};

/* TripleA takes a property for text unless it holds its type. */
#define NUMBER "<number min=\"0\" max=\"1000000\"/>"

typedef struct writer {
    const mg_triplea *game;
    const mapgen_map *map;
    mg_export *job;
    FILE *file;
    int *capitals, *incomes; /* by power */
    int *fleets;             /* by area: the power whose navy is there */
    int center_count;
    mg_cases changed;
} writer;

/* `before`, the territory's name in quotes, and `after`. */
static void put_territory(const writer *to, const char *before, int area, const char *after)
{
    fprintf(to->file, "%s\"", before);
    mg_write_markup(to->file, to->game->territories[area]);
    fprintf(to->file, "\"%s", after);
}

/* There is one graph for all units. Islands and impassable areas keep their borders. */
static bool is_connection(const writer *to, const mg_border *border)
{
    const mg_area *a = &to->map->areas.at[border->a];
    const mg_area *b = &to->map->areas.at[border->b];
    mg_unit unit = a->kind == MG_TILE && b->kind == MG_TILE ? MG_ARMY : MG_NAVY;
    return !mg_has_moves(a) || !mg_has_moves(b) ||
           mg_export_can_move(to->job, unit, border->a, border->b);
}

static void put_map(const writer *to)
{
    fputs("  <map>\n", to->file);
    for (int i = 0; i < to->map->areas.count; i++) {
        bool is_sea = to->map->areas.at[i].kind == MG_SEA;
        put_territory(to, "    <territory name=", i, is_sea ? " water=\"true\"/>\n" : "/>\n");
    }
    for (int i = 0; i < to->map->borders.count; i++) {
        const mg_border *border = &to->map->borders.at[i];
        if (is_connection(to, border)) {
            put_territory(to, "    <connection t1=", border->a, "");
            put_territory(to, " t2=", border->b, "/>\n");
        }
    }
    fputs("  </map>\n", to->file);
}

static mapgen_status weigh_powers(writer *to)
{
    MG_TRY(mg_new_indexes(to->job->pool, &to->capitals, to->map->powers.count));
    MG_TRY(MG_NEW(to->job->pool, to->incomes, to->map->powers.count));
    MG_TRY(mg_new_indexes(to->job->pool, &to->fleets, to->map->areas.count));
    for (int i = 0; i < to->map->areas.count; i++) {
        const mg_area *area = &to->map->areas.at[i];
        int owner = area->occupied_by;
        to->center_count += area->center;
        to->fleets[i] = area->unit == MG_NAVY ? owner : MG_NONE;
        if (area->center && owner != MG_NONE) {
            to->incomes[owner] += CENTER_INCOME;
            if (to->capitals[owner] == MG_NONE && area->home == owner) {
                to->capitals[owner] = i;
            }
        }
    }
    return MAPGEN_OK;
}

static void put_attachment(const writer *to, int index)
{
    const mg_area *area = &to->map->areas.at[index];
    if (area->kind == MG_SEA && !area->impassable) {
        return;
    }
    put_territory(to, "    <attachment name=\"territoryAttachment\" attachTo=", index,
                  " javaClass=\"games.strategy.triplea.attachments.TerritoryAttachment\""
                  " type=\"territory\">\n");
    fprintf(to->file, "      <option name=\"production\" value=\"%d\"/>\n",
            area->center ? CENTER_INCOME : area->supply_hub);
    fputs(area->center ? "      <option name=\"victoryCity\" value=\"1\"/>\n" : "", to->file);
    fputs(area->impassable ? "      <option name=\"isImpassable\" value=\"true\"/>\n" : "",
          to->file);
    if (area->occupied_by != MG_NONE && to->capitals[area->occupied_by] == index) {
        fprintf(to->file, "      <option name=\"capital\" value=\"%s\"/>\n",
                to->game->players[area->occupied_by]);
    }
    fputs("    </attachment>\n", to->file);
}

/* The list may not be empty. */
static void put_owners(const writer *to)
{
    bool is_open = false;
    for (int i = 0; i < to->map->areas.count; i++) {
        int owner = to->map->areas.at[i].occupied_by;
        if (owner != MG_NONE) {
            fputs(is_open ? "" : "    <ownerInitialize>\n", to->file);
            is_open = true;
            put_territory(to, "      <territoryOwner territory=", i, "");
            fprintf(to->file, " owner=\"%s\"/>\n", to->game->players[owner]);
        }
    }
    fputs(is_open ? "    </ownerInitialize>\n" : "", to->file);
}

static void put_unit(const writer *to, const char *type, int area, int owner)
{
    fprintf(to->file, "      <unitPlacement unitType=\"%s\"", type);
    put_territory(to, " territory=", area, " quantity=\"1\"");
    if (owner != MG_NONE) {
        fprintf(to->file, " owner=\"%s\"", to->game->players[owner]);
    }
    fputs("/>\n", to->file);
}

/* A sea that the navy of a tile can move to, with no rival in it if possible. Or MG_NONE. */
static int choose_sea(const writer *to, int index)
{
    const mg_area *tile = &to->map->areas.at[index];
    int chosen = MG_NONE;
    for (int i = 0; i < to->job->moves[index].count; i++) {
        const mg_move_row *move = mg_export_move(to->job, index, i);
        bool is_other_coast =
            move->from_coast && tile->unit_coast && strcmp(move->from_coast, tile->unit_coast) != 0;
        if (to->map->areas.at[move->to].kind != MG_SEA || is_other_coast) {
            continue;
        }
        if (to->fleets[move->to] == MG_NONE || to->fleets[move->to] == tile->occupied_by) {
            return move->to;
        }
        chosen = move->to;
    }
    return chosen;
}

static mapgen_status put_units(writer *to, int index)
{
    const mg_area *area = &to->map->areas.at[index];
    const char *title = mg_area_title(area);
    bool is_free_site = area->center && to->map->game.builds == MG_BUILDS_ANY;
    if (area->home != MG_NONE || area->supply_hub || is_free_site) {
        put_unit(to, "factory", index, area->occupied_by);
    }
    if (area->unit == MG_NO_UNIT) {
        return MAPGEN_OK;
    }
    if (area->unit == MG_ARMY || area->kind == MG_SEA) {
        put_unit(to, mg_unit_words[area->unit], index, area->occupied_by);
        return MAPGEN_OK;
    }
    int sea = choose_sea(to, index);
    if (sea == MG_NONE) {
        return mg_cases_add(to->job, &to->changed, "that of %s is left out", title);
    }
    to->fleets[sea] = area->occupied_by;
    put_unit(to, "navy", sea, area->occupied_by);
    return mg_cases_add(to->job, &to->changed, "that of %s is in %s", title,
                        mg_area_title(&to->map->areas.at[sea]));
}

static mapgen_status put_start(writer *to)
{
    fputs("  <initialize>\n", to->file);
    put_owners(to);
    fputs("    <unitInitialize>\n", to->file);
    for (int i = 0; i < to->map->areas.count; i++) {
        MG_TRY(put_units(to, i));
    }
    fputs("    </unitInitialize>\n    <resourceInitialize>\n", to->file);
    for (int i = 0; i < to->map->powers.count; i++) {
        fprintf(to->file, "      <resourceGiven player=\"%s\" resource=\"PUs\" quantity=\"%d\"/>\n",
                to->game->players[i], to->incomes[i]);
    }
    fputs("    </resourceInitialize>\n  </initialize>\n", to->file);
    return mg_cases_report(to->job, &to->changed, MG_WARNING("changed-start"),
                           "in TripleA a navy cannot start on a tile",
                           "To choose its sea, put it there in areas.csv.");
}

/* TripleA shows the notes as HTML, so their text is escaped as that. The markup leaves no ">" to
 * end the section. */
static void put_notes(const writer *to)
{
    const mg_game_rules *game = &to->map->game;
    const char *const paragraphs[][2] = {{"By ", game->author}, {"", game->description}};
    if (!game->author && !game->description) {
        return;
    }
    fputs("    <property name=\"notes\"><value><![CDATA[", to->file);
    for (int i = 0; i < MG_COUNT_OF(paragraphs); i++) {
        if (paragraphs[i][1]) {
            fprintf(to->file, "<p>%s", paragraphs[i][0]);
            mg_write_markup(to->file, paragraphs[i][1]);
            fputs("</p>", to->file);
        }
    }
    fputs("]]></value></property>\n", to->file);
}

static void put_properties(const writer *to)
{
    int victory = mg_map_victory(to->map);
    fputs("  <propertyList>\n    <property name=\"mapName\" value=\"", to->file);
    mg_write_markup(to->file, to->game->folder);
    fputs("\"/>\n"
          "    <property name=\"neutralCharge\" value=\"0\">" NUMBER "</property>\n"
          "    <property name=\"Total Victory\" value=\"true\"><boolean/></property>\n",
          to->file);
    for (int i = 0; i < to->map->powers.count; i++) {
        fprintf(to->file,
                "    <property name=\"%s Total Victory VCs\" value=\"%d\">" NUMBER "</property>\n",
                to->game->players[i],
                to->map->powers.at[i].playing ? victory : to->center_count + 1);
    }
    if (to->game->has_bonuses) {
        fputs("    <property name=\"National Objectives\" value=\"true\"><boolean/></property>\n",
              to->file);
    }
    put_notes(to);
    fputs("  </propertyList>\n", to->file);
}

mapgen_status mg_triplea_game(const mg_triplea *game)
{
    writer to = {.game = game, .map = game->map, .job = game->job};
    MG_TRY(mg_export_open(to.job, "games/game.xml", &to.file));
    MG_TRY(weigh_powers(&to));
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE game SYSTEM \"game.dtd\">\n"
          "<game>\n  <info name=\"",
          to.file);
    mg_write_markup(to.file, to.map->name);
    fputs("\" version=\"1.0\"/>\n  <loader javaClass=\"games.strategy.triplea.TripleA\"/>\n",
          to.file);
    put_map(&to);
    mg_triplea_put_rules(game, to.file);
    fputs("  <attachmentList>\n", to.file);
    mg_triplea_put_unit_types(to.file);
    for (int i = 0; i < to.map->areas.count; i++) {
        put_attachment(&to, i);
    }
    MG_TRY(mg_triplea_put_bonuses(game, to.file));
    fputs("  </attachmentList>\n", to.file);
    MG_TRY(put_start(&to));
    put_properties(&to);
    fputs("</game>\n", to.file);
    return MAPGEN_OK;
}
