/* Sea that shows where tiles were not painted quite up to each other. */
#include "inspect/check/slivers.h"

#include <math.h>

enum {
    WIDEST_SLIVER = 3
};

static double sliver_width(const mg_checker *checker)
{
    return fmin(WIDEST_SLIVER, checker->measures.usual_width / 4);
}

/* A thin strip's width is about twice its pixels over its perimeter. */
static bool is_thin(const mg_checker *checker, const mg_setting *own)
{
    return 2 * own->pixels < sliver_width(checker) * own->perimeter;
}

mapgen_status mg_find_settings(mg_checker *checker, mg_setting **settings)
{
    const mg_measures *measures = &checker->measures;
    MG_TRY(MG_NEW(checker->pool, *settings, checker->map->mesh.face_of_piece.count));
    for (int i = 0; i < checker->map->mesh.face_of_piece.count; i++) {
        (*settings)[measures->sizes[i].whole].pixels += measures->sizes[i].pixels;
        (*settings)[measures->sizes[i].whole].perimeter += measures->sizes[i].perimeter;
    }
    for (int i = 0; i < measures->contacts.count; i++) {
        const mg_contact *contact = &measures->contacts.at[i];
        for (int end = 0; end < 2; end++) {
            mg_setting *own = &(*settings)[measures->sizes[contact->pieces[end]].whole];
            bool is_tile = mg_face_is_tile(checker->map, contact->areas[1 - end]);
            own->by_tile |= is_tile;
            own->by_sea |= !is_tile;
            own->by_wide_sea |=
                !is_tile &&
                !is_thin(checker, &(*settings)[measures->sizes[contact->pieces[1 - end]].whole]);
        }
    }
    return MAPGEN_OK;
}

/* A thin piece beside other thin seas may be a sliver. One that joins a wide sea is not, nor is a
 * sea's main piece that joins any other sea: that is a river. */
bool mg_is_sliver(const mg_checker *checker, const mg_setting *settings, int piece)
{
    const mg_measures *measures = &checker->measures;
    int sea = mg_map_area_of_piece(checker->map, piece);
    int whole = measures->sizes[piece].whole;
    const mg_setting *own = &settings[whole];
    bool is_river = own->by_sea && whole == measures->sizes[measures->largest_piece[sea]].whole;
    return mg_is_open_sea(checker->map, sea) && own->by_tile && is_thin(checker, own) &&
           !own->by_wide_sea && !is_river;
}

/* A separate piece of sea, or a crack that leads from a wide one between two tiles. */
typedef struct sliver {
    const mg_area *sea, *tile;
    mg_point at;
    int length;     /* of the borders that only it makes */
    mg_strings ids; /* of the sea, then of the tiles of those borders */
} sliver;

typedef struct slivers {
    bool *is_settled; /* by border: it has a real shore, or a sliver has it already */
    MG_ARRAY(sliver) list;
    mg_hash by_key;
} slivers;

static int sea_end_of(const mg_checker *checker, const mg_contact *shore)
{
    return mg_face_is_tile(checker->map, shore->areas[0]);
}

/* Whether a shore lies on a sliver, and if so a key that its other shores share. */
static bool find_sliver_key(const mg_checker *checker, const mg_setting *settings,
                            const mg_contact *shore, uint64_t *key)
{
    int end = sea_end_of(checker, shore);
    int whole = checker->measures.sizes[shore->pieces[end]].whole;
    if (is_thin(checker, &settings[whole])) {
        *key = mg_pair_key(checker->map->areas.count, whole);
        return mg_is_sliver(checker, settings, whole);
    }
    int tile = shore->areas[1 - end];
    int widest = (int)ceil(sliver_width(checker)) - 1;
    int across = mg_tile_across_crack(checker, shore, widest);
    *key = mg_unordered_key(tile, across);
    return across != MG_NONE && across != tile && mg_is_open_sea(checker->map, shore->areas[end]);
}

static mapgen_status add_to_sliver(mg_checker *checker, slivers *found, const mg_contact *shore,
                                   uint64_t key, int length)
{
    int end = sea_end_of(checker, shore);
    const mg_area *sea = &checker->map->areas.at[shore->areas[end]];
    const mg_area *tile = &checker->map->areas.at[shore->areas[1 - end]];
    int index = mg_hash_get(&found->by_key, key);
    if (index == MG_NONE || found->list.at[index].sea != sea) {
        sliver fresh = {.sea = sea, .tile = tile, .at = shore->middle};
        index = found->list.count;
        MG_TRY(MG_PUSH(checker->pool, &fresh.ids, sea->id));
        MG_TRY(MG_PUSH(checker->pool, &found->list, fresh));
        MG_TRY(mg_hash_put(checker->pool, &found->by_key, key, index));
    }
    found->list.at[index].length += length;
    return MG_PUSH(checker->pool, &found->list.at[index].ids, tile->id);
}

static mapgen_status report_sliver(mg_checker *checker, const sliver *found)
{
    int others = found->ids.count - 2;
    const char *more = "";
    if (others > 0) {
        MG_TRY(mg_format(checker->pool, &more, " and %d more tile%s", others, mg_plural(others)));
    }
    return mg_point_out(
        checker,
        MG_WARNING("sea-sliver", .areas = found->ids.at, .area_count = (size_t)found->ids.count,
                   .subject = MG_CALLED(found->sea), MG_AT(found->at.x, found->at.y),
                   .weight = found->length),
        "shows as a sliver, and only that makes it border %s%s", MG_CALLED(found->tile), more);
}

/* The border that a contact is part of, if that is a painted one of a tile and a sea. */
static int border_of_shore(const mapgen_map *map, const mg_contact *contact)
{
    if (mg_face_is_tile(map, contact->areas[0]) == mg_face_is_tile(map, contact->areas[1])) {
        return MG_NONE;
    }
    int border = mg_map_find_border(map, contact->areas[0], contact->areas[1]);
    return border == MG_NONE || map->borders.at[border].is_link ? MG_NONE : border;
}

/* A sliver matters if some tile meets its sea nowhere else, so real shores are sought first. */
mapgen_status mg_check_slivers(mg_checker *checker, const mg_setting *settings)
{
    const mapgen_map *map = checker->map;
    slivers found = {0};
    MG_TRY(MG_NEW(checker->pool, found.is_settled, map->borders.count));
    MG_TRY(MG_RESERVE(checker->pool, &found.list, 1));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < checker->measures.contacts.count; i++) {
            const mg_contact *shore = &checker->measures.contacts.at[i];
            int border = border_of_shore(map, shore);
            if (border == MG_NONE || found.is_settled[border]) {
                continue;
            }
            uint64_t key;
            if (!find_sliver_key(checker, settings, shore, &key)) {
                found.is_settled[border] = true;
            } else if (pass == 1) {
                found.is_settled[border] = true;
                MG_TRY(add_to_sliver(checker, &found, shore, key, map->borders.at[border].length));
            }
        }
    }
    for (int i = 0; i < found.list.count; i++) {
        MG_TRY(report_sliver(checker, &found.list.at[i]));
    }
    return MAPGEN_OK;
}
