#include "derive/rules/powers.h"

#include "model/power_colors.h"

static mapgen_status add_power(mg_rules *rules, mg_powers *powers, const mg_power_entry *entry)
{
    mapgen_map *map = rules->map;
    mg_power power = {.is_color_chosen = entry->color != MG_NO_COLOR};
    mg_color color = power.is_color_chosen
                         ? entry->color
                         : mg_next_default_color(&powers->used_colors, &powers->colors_tried);
    MG_TRY(mg_copy(&map->pool, &power.id, entry->id));
    MG_TRY(mg_copy(&map->pool, &power.name, entry->name));
    MG_TRY(mg_copy(&map->pool, &power.color, mg_color_format(color, false).text));
    MG_TRY(mg_hash_put(rules->pool, &powers->used_colors, color, 0));
    MG_TRY(
        mg_lookup_add(rules->pool, &powers->lookup, map->powers.count, power.id, power.name, NULL));
    return MG_PUSH(&map->pool, &map->powers, power);
}

mapgen_status mg_powers_open(mg_rules *rules, mg_powers *powers)
{
    const mg_design *design = rules->design;
    *powers = (mg_powers){0};
    for (int i = 0; i < design->powers.count; i++) {
        MG_TRY(mg_hash_put(rules->pool, &powers->used_colors, design->powers.at[i].color, 0));
    }
    for (int i = 0; i < design->powers.count; i++) {
        MG_TRY(add_power(rules, powers, &design->powers.at[i]));
    }
    return MAPGEN_OK;
}

/* A new name that is one slip from a listed power's is more likely a typo than a power. */
static mapgen_status warn_if_slip(mg_rules *rules, const char *text, mg_origin origin)
{
    if (!mg_afford_search(rules->report, 2 * rules->design->powers.count, text)) {
        return MAPGEN_OK;
    }
    for (int i = 0; i < rules->design->powers.count; i++) {
        const mg_power_entry *listed = &rules->design->powers.at[i];
        bool is_near_name = listed->name && mg_slips_between(text, listed->name) == 1;
        if (is_near_name || mg_slips_between(text, listed->id) == 1) {
            return MG_REPORT_AT(rules->report, MG_WARNING("unlisted-power"), origin,
                                "\"%s\" is not among the powers of map.json, so it is a new one. "
                                "Did you mean \"%s\"?",
                                text, is_near_name ? listed->name : listed->id);
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_powers_find(mg_rules *rules, mg_powers *powers, const char *text, mg_origin origin,
                             int *power)
{
    const mg_name *found;
    MG_TRY(mg_lookup_find(&powers->lookup, text, &found));
    *power = found ? found->index : rules->map->powers.count;
    if (!found) {
        MG_TRY(mg_check_new_name(rules, text, "power", origin));
        MG_TRY(warn_if_slip(rules, text, origin));
        return add_power(rules, powers, &(mg_power_entry){.id = text, .color = MG_NO_COLOR});
    }
    if (found->rival == MG_NONE) {
        return MAPGEN_OK;
    }
    return MG_REPORT_AT(rules->report, MG_ERROR("ambiguous-name"), origin,
                        "\"%s\" is the name of both %s and %s. Use an id, or rename one.", text,
                        rules->map->powers.at[found->index].id,
                        rules->map->powers.at[found->rival].id);
}
