/* The parts of a map folder for TripleA. */
#ifndef MG_TRIPLEA_H
#define MG_TRIPLEA_H

#include "picture/draw/band.h"
#include "picture/draw/style.h"
#include "write/export/board/board.h"
#include "write/export/groups.h"
#include "write/export/losses.h"

/* The first line of map.properties, which tells a later export that the relief is not handmade. */
#define MG_RELIEF_MARK "# mapgen made reliefTiles from the map's art.\n"

/* The job's pool owns all of it. */
typedef struct mg_triplea {
    mg_export *job;
    const mapgen_map *map;
    const char *folder;       /* its name, by which TripleA finds the map's files */
    const char **territories; /* their names, by area */
    const char **players;     /* by power: ASCII letters, digits and underscores */
    mg_names taken_names;     /* the players', and those that none may have */
    mg_style style;
    bool has_bonuses;
    int unit_size;   /* the side of a unit's picture */
    mg_board relief; /* only if it is on art */
} mg_triplea;

/* polygons.txt */
mapgen_status mg_triplea_polygons(const mg_triplea *game);
/* centers.txt, place.txt, name_place.txt and vc.txt */
mapgen_status mg_triplea_points(const mg_triplea *game);
/* games/game.xml */
mapgen_status mg_triplea_game(const mg_triplea *game);
/* Its parts that make a game of the map: the turn, the units and what they cost. */
void mg_triplea_put_rules(const mg_triplea *game, FILE *file);
void mg_triplea_put_unit_types(FILE *file);
/* An objective for each player and each province or region that has a bonus. */
mapgen_status mg_triplea_put_bonuses(const mg_triplea *game, FILE *file);
/* The sea under the territories, the relief over them, and the small map. */
mapgen_status mg_triplea_tiles(const mg_triplea *game);
/* Has those tiles of an older export removed that this one does not replace. */
mapgen_status mg_triplea_remove_old_tiles(const mg_triplea *game);
/* Units, flags and the mark of a center. */
mapgen_status mg_triplea_icons(const mg_triplea *game);
/* The end of map.properties names the players that have those, so that the next export can remove
 * the icons of any that are gone. */
void mg_triplea_list_icons(const mg_triplea *game, FILE *file);
mapgen_status mg_triplea_remove_old_icons(const mg_triplea *game);

/* Writes a whole picture, whose pixels may be translucent. */
mapgen_status mg_triplea_picture(const mg_triplea *game, const char *name, const mg_band *picture);

#endif
