/* Telling the formats apart, and finding the other half of a TripleA map. */
#include "base/names.h"
#include "source/games/formats.h"
#include "source/text/find.h"

#include <string.h>

bool mg_next_line(mg_text_line *line)
{
    while (*line->rest) {
        line->number++;
        line->start = line->rest + strspn(line->rest, " \t");
        line->end = line->start + strcspn(line->start, "\r\n");
        line->rest = line->end + (*line->end == '\r');
        line->rest += *line->rest == '\n';
        while (line->end > line->start && strchr(" \t", line->end[-1])) {
            line->end--;
        }
        if (line->end > line->start) {
            return true;
        }
    }
    return false;
}

static mapgen_status read_as(const mg_game_reader *r, mg_game_format_fn *format, const char *path,
                             mg_game *game)
{
    mg_text_file file;
    *game = (mg_game){.path = path};
    MG_TRY(mg_text_read(r->pool, &file, r->files, path, MG_LENIENT, r->report));
    return format(r, &file, game);
}

static mapgen_status index_territories(mg_pool *pool, mg_names *names, const mg_game *game)
{
    for (int i = 0; i < game->territories.count; i++) {
        MG_TRY(mg_names_add(pool, names, game->territories.at[i].name, i));
    }
    return MAPGEN_OK;
}

static mapgen_status list_xml_files(const mg_game_reader *r, const char *folder, mg_strings *paths)
{
    mg_strings names = {0};
    MG_TRY(mg_list_folder(r->pool, &names, r->files, folder, r->report));
    for (int i = 0; i < names.count; i++) {
        if (mg_same_word(mg_path_extension(names.at[i]), ".xml")) {
            const char *path;
            MG_TRY(mg_path_join(r->pool, &path, folder, names.at[i]));
            MG_TRY(MG_PUSH(r->pool, paths, path));
        }
    }
    return MAPGEN_OK;
}

/* TripleA keeps a map's games in "games" beside its centers. Other XML may lie about, and is
 * passed over. */
static mapgen_status find_games(const mg_game_reader *r, const char *centers, mg_strings *games)
{
    const char *folder;
    const char *inner;
    mg_strings paths = {0};
    MG_TRY(mg_path_folder(r->pool, &folder, centers));
    MG_TRY(mg_path_join(r->pool, &inner, folder, "games"));
    if (mg_is_folder(r->files, inner)) {
        return list_xml_files(r, inner, games);
    }
    MG_TRY(list_xml_files(r, folder, &paths));
    for (int i = 0; i < paths.count; i++) {
        mapgen_report ignored = {0};
        mg_game game;
        mapgen_status status = read_as(&(mg_game_reader){&ignored.pool, r->files, &ignored},
                                       mg_read_triplea_game, paths.at[i], &game);
        mg_pool_clear(&ignored.pool);
        if (status == MAPGEN_NO_MEMORY) {
            return status;
        }
        MG_TRY(status == MAPGEN_OK ? MG_PUSH(r->pool, games, paths.at[i]) : MAPGEN_OK);
    }
    return MAPGEN_OK;
}

static bool has_sea(const mg_game *game)
{
    for (int i = 0; i < game->territories.count; i++) {
        if (game->territories.at[i].kind == MG_SEA) {
            return true;
        }
    }
    return false;
}

/* Some of a map's games call every territory land, to suit their rules. */
static mapgen_status take_kinds_from_game(const mg_game_reader *r, mg_game *centers)
{
    mg_strings paths = {0};
    MG_TRY(find_games(r, centers->path, &paths));
    if (paths.count == 0) {
        return MAPGEN_OK;
    }
    mg_game game;
    mg_names names = {0};
    MG_TRY(read_as(r, mg_read_triplea_game, paths.at[0], &game));
    for (int i = 1; i < paths.count && !has_sea(&game); i++) {
        MG_TRY(read_as(r, mg_read_triplea_game, paths.at[i], &game));
    }
    MG_TRY(index_territories(r->pool, &names, &game));
    for (int i = 0; i < centers->territories.count; i++) {
        const mg_name *found;
        MG_TRY(mg_names_find(&names, centers->territories.at[i].name, &found));
        if (found) {
            centers->territories.at[i].kind = game.territories.at[found->index].kind;
        }
    }
    return MAPGEN_OK;
}

static mapgen_status read_only_game(const mg_game_reader *r, const char *centers, mg_game *game)
{
    mg_strings paths = {0};
    MG_TRY(find_games(r, centers, &paths));
    if (paths.count == 1) {
        return read_as(r, mg_read_triplea_game, paths.at[0], game);
    }
    return MG_FAIL(r->report, MAPGEN_BAD_INPUT, "bad-game-file",
                   "%s: has points but no borders, and %d games lie beside it. Name the game's XML "
                   "file instead%s%s.",
                   centers, paths.count, paths.count ? ", such as " : "",
                   paths.count ? paths.at[0] : "");
}

static mapgen_status find_centers(const mg_game_reader *r, const char *game, const char **path)
{
    const char *folder;
    bool found;
    MG_TRY(mg_path_folder(r->pool, &folder, game));
    for (int level = 0; level < 2; level++) {
        MG_TRY(mg_find_file(r->pool, path, &found, r->files, folder, "centers.txt", r->report));
        if (found) {
            return MAPGEN_OK;
        }
        MG_TRY(mg_path_join(r->pool, &folder, folder, ".."));
    }
    return MG_FAIL(r->report, MAPGEN_BAD_INPUT, "missing-file",
                   "%s: has no positions, and there is no centers.txt in its folder or the one "
                   "above. Put the map's centers.txt there.",
                   game);
}

/* The centers may serve several games, and so have territories that this one lacks. */
static mapgen_status take_points_from_centers(const mg_game_reader *r, mg_game *game)
{
    const char *path;
    mg_game centers;
    mg_names names = {0};
    MG_TRY(find_centers(r, game->path, &path));
    MG_TRY(read_as(r, mg_read_triplea_centers, path, &centers));
    MG_TRY(index_territories(r->pool, &names, &centers));
    for (int i = 0; i < game->territories.count; i++) {
        mg_territory *territory = &game->territories.at[i];
        const mg_name *found;
        MG_TRY(mg_names_find(&names, territory->name, &found));
        if (!found) {
            return MG_FAIL_GAME(r, game->path, territory->line,
                                "%s has no point in %s. Add one there.", territory->name, path);
        }
        territory->at = centers.territories.at[found->index].at;
        territory->line = centers.territories.at[found->index].line;
    }
    game->path = path;
    return MAPGEN_OK;
}

mapgen_status mg_game_read(mg_pool *pool, mg_game *game, const mapgen_files *files,
                           const char *path, mg_game_part part, mapgen_report *report)
{
    const mg_game_reader r = {pool, files, report};
    mg_text_file file;
    *game = (mg_game){.path = path};
    MG_TRY(mg_text_read(pool, &file, files, path, MG_LENIENT, report));
    if (mg_is_xml(file.text)) {
        MG_TRY(mg_read_triplea_game(&r, &file, game));
        return part == MG_GAME_POINTS ? take_points_from_centers(&r, game) : MAPGEN_OK;
    }
    if (mg_is_domination_map(file.text)) {
        MG_TRY(mg_read_domination_map(&r, &file, game));
        return part == MG_GAME_BORDERS ? mg_note_one_way_borders(&r, game) : MAPGEN_OK;
    }
    if (!mg_is_triplea_centers(file.text)) {
        game->path = NULL;
        return MAPGEN_OK;
    }
    if (part == MG_GAME_BORDERS) {
        return read_only_game(&r, path, game);
    }
    MG_TRY(mg_read_triplea_centers(&r, &file, game));
    return take_kinds_from_game(&r, game);
}
