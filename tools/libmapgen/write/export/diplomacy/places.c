/* Each place's kind and neighbours. The engine reads from the letter case who may pass. */
#include "model/letters.h"
#include "write/export/diplomacy/diplomacy.h"

typedef enum letter_case {
    FOR_ALL,    /* GAS */
    FOR_ARMIES, /* gas */
    FOR_NAVIES  /* Gas */
} letter_case;

typedef struct writer {
    const mg_export *job;
    const mapgen_map *map;
    const mg_engine_names *names;
    FILE *file;
} writer;

static void put_word(FILE *file, const char *word, letter_case style)
{
    for (const char *at = word; *at; at++) {
        bool follows_letter = at > word && mg_is_letter(at[-1]);
        bool is_small = style == FOR_ARMIES || (style == FOR_NAVIES && follows_letter);
        putc(is_small ? mg_lower(*at) : *at, file);
    }
}

static void put_place(const writer *to, int area, int coast, letter_case style)
{
    putc(' ', to->file);
    put_word(to->file, to->job->map->areas.at[area].export_code, style);
    if (coast != MG_NONE) {
        putc('/', to->file);
        put_word(to->file, to->names->coasts[coast], style);
    }
}

static bool is_sea(const writer *to, int area)
{
    return to->map->areas.at[area].kind == MG_SEA;
}

static bool holds_navies(const writer *to, int area)
{
    bool is_sailed = to->map->areas.at[area].coastal;
    for (int i = 0; i < to->job->moves[area].count && !is_sailed; i++) {
        is_sailed = mg_export_move(to->job, area, i)->unit == MG_NAVY;
    }
    return is_sailed;
}

static void begin_line(const writer *to, const char *kind, int area, int coast, letter_case style)
{
    fprintf(to->file, "%-5s", kind);
    put_place(to, area, coast, style);
    fputs(coast == MG_NONE ? "    ABUTS" : " ABUTS", to->file);
}

/* From one coast, or with MG_NONE from an area that has none. */
static void put_navy_moves(const writer *to, int area, int coast)
{
    for (int i = 0; i < to->job->moves[area].count; i++) {
        const mg_move_row *move = mg_export_move(to->job, area, i);
        if (move->unit == MG_NAVY && mg_navy_coast(to->map, area, move->from_coast) == coast) {
            bool bars_armies = coast == MG_NONE && !is_sea(to, area) && !is_sea(to, move->to) &&
                               !mg_export_can_move(to->job, MG_ARMY, area, move->to);
            put_place(to, move->to, mg_navy_coast(to->map, move->to, move->to_coast),
                      bars_armies ? FOR_NAVIES : FOR_ALL);
        }
    }
}

/* Those that navies share are listed with the navy moves. */
static void put_army_moves(const writer *to, int area, bool is_sailed)
{
    for (int i = 0; i < to->job->moves[area].count; i++) {
        const mg_move_row *move = mg_export_move(to->job, area, i);
        if (move->unit == MG_ARMY && !mg_export_can_move(to->job, MG_NAVY, area, move->to)) {
            bool bars_navies = is_sailed && holds_navies(to, move->to);
            put_place(to, move->to, MG_NONE, bars_navies ? FOR_ARMIES : FOR_ALL);
        }
    }
}

/* Armies stand on the tile itself, which also lists the seas that can convoy them. */
static void put_parent_moves(const writer *to, int area)
{
    int last_sea = MG_NONE;
    for (int i = 0; i < to->job->moves[area].count; i++) {
        const mg_move_row *move = mg_export_move(to->job, area, i);
        if (move->unit == MG_ARMY || (is_sea(to, move->to) && move->to != last_sea)) {
            put_place(to, move->to, MG_NONE, FOR_ALL);
        }
        last_sea = move->to;
    }
}

static void put_closed_borders(const writer *to, int area)
{
    for (int i = 0; i < to->job->neighbors[area].count; i++) {
        int other = mg_export_neighbor(to->job, area, i);
        if (!mg_has_moves(&to->map->areas.at[area]) || !mg_has_moves(&to->map->areas.at[other])) {
            put_place(to, other, MG_NONE, FOR_ALL);
        }
    }
}

static void put_area(const writer *to, int area)
{
    mg_span coasts = mg_map_coasts_of(to->map, area);
    const char *of_shore = to->map->areas.at[area].convoy ? "PORT" : "COAST";
    if (!mg_has_moves(&to->map->areas.at[area])) {
        begin_line(to, "SHUT", area, MG_NONE, FOR_ALL);
    } else if (coasts.count == 0) {
        bool is_sailed = holds_navies(to, area);
        const char *of_land = is_sailed ? of_shore : "LAND";
        begin_line(to, is_sea(to, area) ? "WATER" : of_land, area, MG_NONE, FOR_ALL);
        put_navy_moves(to, area, MG_NONE);
        put_army_moves(to, area, is_sailed);
    } else {
        for (int coast = coasts.first; coast < coasts.first + coasts.count; coast++) {
            begin_line(to, of_shore, area, coast, FOR_ALL);
            put_navy_moves(to, area, coast);
            putc('\n', to->file);
        }
        begin_line(to, of_shore, area, MG_NONE, FOR_ARMIES);
        put_parent_moves(to, area);
    }
    put_closed_borders(to, area);
    putc('\n', to->file);
}

void mg_put_places(const mg_export *job, const mg_engine_names *names, FILE *file)
{
    writer to = {job, job->map, names, file};
    fputs("\n# Neighbours. Only armies go to one written abc, and only fleets to one written Abc\n",
          file);
    for (int area = 0; area < job->map->areas.count; area++) {
        put_area(&to, area);
    }
}
