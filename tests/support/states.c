#include "support/states.h"

#include "picture/game/state.h"

#include <string.h>

void draw_game_map(void)
{
    paint("map/TILES.png", "NNNNNNNz\n"
                           "NlNbbssz\n"
                           "NNNpgssz\n"
                           "rrrumMMz\n");
    write_text("map/map.json", "{\"islands\": \"separate\", \"powers\": ["
                               "{\"id\": \"ENG\", \"name\": \"England\", \"color\": \"#000001\"},"
                               "{\"id\": \"FRA\", \"name\": \"France\", \"color\": \"#000002\"},"
                               "{\"id\": \"RUS\", \"color\": \"#000003\"}]}");
    write_text("map/areas.csv", "color,kind,name,code,center,occupied_by,unit,unit_coast,fort\n"
                                "#620000,tile,Brest,BRE,yes\n"
                                "#670000,tile,Gascony,GAS\n"
                                "#6c0000,tile,London,LON,yes,ENG,army\n"
                                "#6d0000,tile,Marseilles,MAR,yes,FRA,army\n"
                                "#700000,tile,Paris,PAR,yes,FRA,army,,yes\n"
                                "#720000,tile,Côte d'Or,COT\n"
                                "#730000,tile,St. Petersburg,STP,yes,RUS,navy,sc\n"
                                "#750000,tile,Burgundy,BUR\n"
                                "#7a0000,tile,Moscow,MOS\n"
                                "#4d0000,sea,Mid-Atlantic Ocean,MAO\n"
                                "#4e0000,sea,North Sea,NTH,,ENG,navy\n");
}

static void add(const char **list, const char *item)
{
    *list = text_of("%s%s%s", *list, **list ? ", " : "", item);
}

static const char *location_text(const mapgen_state *state, const char *before,
                                 mg_location location)
{
    if (location.area == MG_NONE) {
        return "";
    }
    const char *code = state->map->areas.at[location.area].code;
    return location.coast == MG_NONE
               ? text_of("%s%s", before, code)
               : text_of("%s%s/%s", before, code, state->map->coasts.at[location.coast].name);
}

static const char *power_text(const mapgen_state *state, int power)
{
    return power == MG_NONE ? "nobody" : state->powers.at[power].id;
}

static const char *order_text(const mapgen_state *state, const mg_order *order)
{
    static const char *const verbs[] = {" H", "", " S", " S", " C", " R", " B", " D"};
    static const char *const results[] = {"",        " success", " failed",
                                          " bounce", " cut",     " dislodged"};
    return text_of("%s %c%s%s%s%s%s%s%s", power_text(state, order->power), "?AF"[order->unit],
                   location_text(state, " ", order->at), verbs[order->verb],
                   location_text(state, " ", order->aided),
                   location_text(state, order->verb == MG_RETREAT ? " " : " - ", order->to),
                   order -> says_via ? " VIA" : "", order->is_forced ? " forced" : "",
                   results[order->result]);
}

static void see_board(state_seen *seen, const mapgen_state *state)
{
    for (int i = 0; i < state->map->areas.count; i++) {
        const char *code = state->map->areas.at[i].code;
        const mg_holding *held = &state->holdings[i];
        if (held->owner != MG_NONE) {
            add(&seen->owners, text_of("%s %s", code, power_text(state, held->owner)));
        }
        if (held->fort || held->supply_hub) {
            add(&seen->buildings,
                text_of("%s%s%s", code, held->fort ? " fort" : "", held->supply_hub ? " hub" : ""));
        }
    }
    for (int i = 0; i < state->units.count; i++) {
        const mg_game_unit *unit = &state->units.at[i];
        add(&seen->units,
            text_of("%s %s%c%s", power_text(state, unit->power), unit->is_dislodged ? "*" : "",
                    "?AF"[unit->unit], location_text(state, " ", unit->at)));
    }
}

static void see_state(state_seen *seen, const mapgen_state *state)
{
    static const char *const kinds[] = {"movement", "retreats", "adjustments", "completed"};
    const mg_phase *phase = &state->phase;
    seen->phase = text_of("%s|%s|%s", phase->code ? phase->code : "",
                          phase->title ? phase->title : "", kinds[phase->kind]);
    see_board(seen, state);
    for (int i = 0; i < state->powers.count; i++) {
        add(&seen->powers, text_of("%s %s", state->powers.at[i].id, state->powers.at[i].color));
    }
    for (int i = 0; i < state->orders.count; i++) {
        add(&seen->orders, order_text(state, &state->orders.at[i]));
    }
    for (int i = 0; i < state->standoffs.count; i++) {
        add(&seen->standoffs, state->map->areas.at[state->standoffs.at[i]].code);
    }
}

typedef mapgen_status open_fn(const mapgen_map *map, const char *source, const char *phase,
                              mapgen_state **state, mapgen_report *report);

static state_seen see(open_fn *open, const char *source, const char *phase)
{
    mapgen_map *map;
    mapgen_state *state;
    mapgen_report *report = mapgen_report_new();
    assert_int_equal(mapgen_open("map", NULL, &map, report), MAPGEN_OK);
    size_t first = mapgen_report_size(report);
    state_seen seen = {open(map, source, phase, &state, report), "", "", "", "", "", "", "", ""};
    for (size_t i = first; i < mapgen_report_size(report); i++) {
        const mapgen_finding *finding = mapgen_report_get(report, i);
        seen.said = text_of("%s%s [%s]\n", seen.said, finding->message, finding->code);
    }
    assert_int_equal(state != NULL, seen.status == MAPGEN_OK);
    assert_int_equal(state == NULL, mapgen_report_count(report, MAPGEN_ERROR) > 0);
    if (state) {
        see_state(&seen, state);
    }
    mapgen_state_free(state);
    mapgen_map_free(map);
    mapgen_report_free(report);
    return seen;
}

state_seen open_state(const char *path, const char *phase)
{
    return see(mapgen_state_open, path, phase);
}

static const char *summary(state_seen seen)
{
    return text_of("%d;%s;%s;%s;%s;%s;%s;%s", seen.status, seen.phase, seen.powers, seen.owners,
                   seen.buildings, seen.units, seen.orders, seen.standoffs);
}

/* The first finding that has a place, without the file's name. */
static const char *first_placed(state_seen seen)
{
    const char *place = strstr(seen.said, ", line ");
    return place ? text_of("%.*s", (int)strcspn(place, "\n"), place) : "";
}

state_seen read_state(const char *json, const char *phase)
{
    char *text = text_of("%s", json);
    for (char *quote = strchr(text, '`'); quote; quote = strchr(quote, '`')) {
        *quote = '"';
    }
    write_text("state.json", text);
    state_seen from_file = open_state("state.json", phase);
    state_seen from_memory = see(mapgen_state_parse, text, phase);
    assert_string_equal(summary(from_memory), summary(from_file));
    assert_string_equal(first_placed(from_memory), first_placed(from_file));
    return from_file;
}

const char *refused_state(const char *json)
{
    state_seen seen = read_state(json, NULL);
    assert_int_equal(seen.status, MAPGEN_BAD_INPUT);
    return seen.said;
}
