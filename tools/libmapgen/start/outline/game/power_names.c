/* Naming each power for the country in which it starts. */
#include "model/letters.h"
#include "start/outline/starter.h"

#include <stdio.h>
#include <string.h>

/* Three letters of its name, the first ones if they are free; or else a number. */
static mapgen_status choose_id(mg_namer *n, mg_starter_power *power)
{
    char id[16] = "";
    int length = 0;
    const char *roman;
    MG_TRY(mg_romanize(n->starter->scratch, &roman, power->name));
    const char *of = strstr(roman, " of "); /* as in Republic of Serbia */
    for (const char *at = of ? of + strlen(" of ") : roman; *at && !power->id; at++) {
        if (mg_is_letter(*at)) {
            id[mg_min(length++, 2)] = mg_upper(*at);
            MG_TRY(length >= 3 ? mg_offer_name(n, &power->id, "%s", id) : MAPGEN_OK);
        }
    }
    for (int number = 2; !power->id; number++) {
        snprintf(id + mg_min(length, 2), sizeof id - 2, "%s%d", length ? "" : "P", number);
        MG_TRY(mg_offer_name(n, &power->id, "%s", id));
    }
    return MAPGEN_OK;
}

/* The centers in a country: those of one power, or with MG_NONE all of them. */
static int count_centers(const mg_starter *starter, int country, int power, mg_place *middle)
{
    int count = 0;
    *middle = (mg_place){0};
    for (int i = 0; i < starter->grid.tile_count; i++) {
        const mg_zone *tile = &starter->areas.at[i];
        if (tile->has_center && mg_zone_value(starter, tile, MG_COUNTRY_FIELD) == country &&
            (power == MG_NONE || tile->power == power)) {
            count++;
            middle->x += (tile->middle.x - middle->x) / count;
            middle->y += (tile->middle.y - middle->y) / count;
        }
    }
    return count;
}

/* The largest home in the country that has most of them. */
static const mg_zone *find_capital(const mg_starter *starter, int power)
{
    const mg_zone *capital = starter->areas.at;
    int most = 0;
    for (int i = 0; i < starter->grid.tile_count; i++) {
        const mg_zone *home = &starter->areas.at[i];
        if (home->power != power) {
            continue;
        }
        mg_place middle;
        int count =
            count_centers(starter, mg_zone_value(starter, home, MG_COUNTRY_FIELD), power, &middle);
        if (count > most || (count == most && home->pixels > capital->pixels)) {
            capital = home;
            most = count;
        }
    }
    return capital;
}

/* The country's name, or for its second power the part of it; neither if it is most of the map. */
static mapgen_status name_for_country(mg_namer *n, mg_starter_power *power, const mg_zone *capital)
{
    const mg_starter *starter = n->starter;
    int all = 0;
    for (int i = 0; i < starter->grid.tile_count; i++) {
        all += starter->areas.at[i].has_center;
    }
    mg_place middle;
    int country = mg_zone_value(starter, capital, MG_COUNTRY_FIELD);
    if (country == MG_NONE || 3 * count_centers(starter, country, MG_NONE, &middle) > 2 * all) {
        return MAPGEN_OK;
    }
    const char *whole = starter->geography->values.at[country];
    MG_TRY(mg_offer_name(n, &power->name, "%s", whole));
    return mg_offer_name(n, &power->name, "%s %s", mg_compass(capital->middle, middle, 0), whole);
}

mapgen_status mg_name_powers(mg_starter *starter)
{
    mg_namer n = {.starter = starter}; /* for ids and names alike */
    for (int i = 0; i < starter->powers.count; i++) {
        mg_starter_power *power = &starter->powers.at[i];
        const mg_zone *capital = find_capital(starter, i);
        MG_TRY(name_for_country(&n, power, capital));
        MG_TRY(mg_number_name(&n, &power->name, capital->name));
        MG_TRY(choose_id(&n, power));
    }
    return MAPGEN_OK;
}
