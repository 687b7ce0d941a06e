/* The ends of links are those that the backgrounds are drawn with. */
#include "picture/draw/links.h"
#include "picture/draw/shores.h"
#include "picture/draw/smooth.h"
#include "write/layout/layout.h"

/* Gives two places for each of the map's borders. */
static mapgen_status find_ends(mg_pool *pool, mg_place **ends, const mapgen_map *map,
                               mapgen_report *report)
{
    mg_style style;
    mg_drawn_pieces pieces;
    mg_paths curves;
    mg_paths *shores;
    MG_TRY(mg_style_for_map(&style, map));
    MG_TRY(mg_drawn_pieces_make(pool, &pieces, map, true));
    MG_TRY(mg_smooth_arcs(pool, &curves, map));
    MG_TRY(mg_trace_shores(pool, &shores, &pieces, &curves));
    MG_TRY(MG_NEW(pool, *ends, 2 * map->borders.count));
    return mg_find_link_ends(*ends, &(mg_link_ground){&pieces, &curves, shores, 1}, &style, report);
}

static mapgen_status list_links(mg_pool *pool, mg_pool *scratch, mg_link_list *links,
                                const mapgen_map *map, mapgen_report *report)
{
    mg_place *ends = NULL;
    for (int i = 0; i < map->borders.count; i++) {
        const mg_border *border = &map->borders.at[i];
        if (border->is_link) {
            MG_TRY(ends ? MAPGEN_OK : find_ends(scratch, &ends, map, report));
            mg_link_ends link = {border->a, border->b, mg_round_place(ends[2 * i]),
                                 mg_round_place(ends[2 * i + 1])};
            MG_TRY(MG_PUSH(pool, links, link));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_list_links(mg_pool *pool, mg_link_list *links, const mapgen_map *map,
                            mapgen_report *report)
{
    mg_pool scratch = {0};
    mapgen_status status = list_links(pool, &scratch, links, map, report);
    mg_pool_clear(&scratch);
    return status;
}
