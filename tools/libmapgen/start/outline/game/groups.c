/* Provinces of tiles and regions of provinces, from a field or by neighbourhood. */
#include "start/outline/cluster.h"
#include "start/outline/starter.h"

#include <limits.h>

enum {
    PROVINCES_TO_A_REGION = 3
};

typedef struct grouping {
    mg_zone *members;
    int member_count;
    const int *member_of_tile; /* NULL if they are the tiles */
    mg_field_role role;
    int wanted;
    mg_zone_list *groups;
} grouping;

/* A province lies in one region, so one whose value is found in two regions becomes two. */
static mapgen_status group_by_field(mg_starter *starter, const grouping *job, int *count)
{
    mg_hash known = {0};
    for (int i = 0; i < job->member_count; i++) {
        mg_zone *member = &job->members[i];
        int value = mg_zone_value(starter, member, job->role);
        uint64_t key = mg_pair_key(value, mg_zone_value(starter, member, MG_REGION_FIELD));
        member->parent = mg_hash_get(&known, key);
        if (member->parent == MG_NONE) {
            member->parent = (int)known.count;
            MG_TRY(mg_hash_put(starter->scratch, &known, key, member->parent));
        }
    }
    *count = (int)known.count;
    return MAPGEN_OK;
}

/* Groups should have about as many members each; the size of those only breaks ties. */
static mapgen_status group_by_neighbourhood(mg_starter *starter, const grouping *job,
                                            const mg_contact_list *gaps, int *count)
{
    mg_cluster_plan plan = {
        .wanted = job->wanted, .gap_penalty = 1.6, .foreign_penalty = 1.6, .partner_delay = 0.6};
    double pixels = 0;
    for (int i = 0; i < job->member_count; i++) {
        pixels += job->members[i].pixels;
    }
    for (int i = 0; i < job->member_count; i++) {
        const mg_zone *member = &job->members[i];
        mg_cluster_node node = {
            2 + sqrt(member->pixels * job->member_count / pixels), member->pixels, member->middle,
            mg_zone_value(starter, member, MG_COUNTRY_FIELD),
            .partition = (uint64_t)mg_zone_value(starter, member, MG_REGION_FIELD)};
        MG_TRY(MG_PUSH(starter->scratch, &plan.nodes, node));
    }
    int tiles = starter->grid.tile_count;
    int *groups;
    MG_TRY(mg_cluster_add_edges(starter->scratch, &plan, &starter->borders, false,
                                job->member_of_tile, tiles));
    MG_TRY(mg_cluster_add_edges(starter->scratch, &plan, gaps, true, job->member_of_tile, tiles));
    MG_TRY(mg_cluster(starter->scratch, &groups, count, &plan));
    for (int i = 0; i < job->member_count; i++) {
        job->members[i].parent = groups[i];
    }
    return MAPGEN_OK;
}

static mapgen_status form(mg_starter *starter, const grouping *job, const mg_contact_list *gaps)
{
    int count = 0;
    double *largest;
    if (starter->request->fields[job->role]) {
        MG_TRY(group_by_field(starter, job, &count));
    } else if (job->wanted > 0) {
        MG_TRY(group_by_neighbourhood(starter, job, gaps, &count));
    }
    MG_TRY(MG_NEW(starter->scratch, largest, count));
    for (int i = 0; i < count; i++) {
        MG_TRY(MG_PUSH(starter->pool, job->groups, mg_new_zone(MG_NONE)));
    }
    for (int i = 0; i < job->member_count && count > 0; i++) {
        const mg_zone *member = &job->members[i];
        mg_zone *group = &job->groups->at[member->parent];
        group->pixels += member->pixels;
        group->middle.x += (member->middle.x - group->middle.x) * member->pixels / group->pixels;
        group->middle.y += (member->middle.y - group->middle.y) * member->pixels / group->pixels;
        if (member->pixels > largest[member->parent]) {
            largest[member->parent] = member->pixels;
            group->feature = member->feature;
        }
    }
    return MAPGEN_OK;
}

/* Three for every ten tiles, but few enough that each can have a center. */
static int usual_provinces(const mg_starter *starter)
{
    int count = starter->grid.tile_count * 3 / 10;
    int centers = starter->request->centers;
    count = centers > 0 ? mg_min(count, centers * 3 / 4) : count;
    return mg_max(mg_max(1, count), starter->request->regions);
}

mapgen_status mg_group_zones(mg_starter *starter)
{
    const mg_outline_request *request = starter->request;
    int tiles = starter->grid.tile_count;
    mg_contact_list gaps;
    int *province_of_tile;
    MG_TRY(mg_grid_find_gaps(starter->scratch, &gaps, &starter->grid, IS_TILE, ~IS_TILE, INT_MAX));
    grouping provinces = {starter->areas.at,
                          tiles,
                          NULL,
                          MG_PROVINCE_FIELD,
                          mg_count_or(request->provinces, usual_provinces(starter)),
                          &starter->provinces};
    MG_TRY(form(starter, &provinces, &gaps));
    int count = starter->provinces.count;
    if (count == 0) {
        return MAPGEN_OK;
    }
    MG_TRY(MG_NEW(starter->scratch, province_of_tile, tiles));
    for (int i = 0; i < tiles; i++) {
        province_of_tile[i] = starter->areas.at[i].parent;
    }
    grouping regions = {starter->provinces.at,
                        count,
                        province_of_tile,
                        MG_REGION_FIELD,
                        mg_count_or(request->regions, mg_max(1, count / PROVINCES_TO_A_REGION)),
                        &starter->regions};
    return form(starter, &regions, &gaps);
}
