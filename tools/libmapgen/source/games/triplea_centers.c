/* TripleA's centers.txt, with lines such as "West Europe  (993,611)". */
#include "base/names.h"
#include "source/games/formats.h"

#include <string.h>

/* Reads a whole number, with any spaces round it, and the mark that follows. */
static bool take_number(const char **at, char mark, int *number)
{
    const char *start = *at + strspn(*at, " \t");
    const char *digits = start + (*start == '-');
    const char *end = digits + strspn(digits, "0123456789");
    double value;
    if (!mg_parse_decimal_bytes(start, (size_t)(end - start), &value) || fabs(value) > INT32_MAX) {
        return false;
    }
    *number = (int)value;
    *at = end + strspn(end, " \t");
    return *(*at)++ == mark;
}

/* Gives the length of the name, or 0 if the line has no name or no point. */
static size_t split_line(const mg_text_line *line, mg_point *point)
{
    size_t length = strcspn(line->start, "(\r\n");
    const char *at = line->start + length;
    bool has_point =
        *at++ == '(' && take_number(&at, ',', &point->x) && take_number(&at, ')', &point->y);
    return has_point ? length : 0;
}

/* In a table, a delimiter would come before any such point. */
bool mg_is_triplea_centers(const char *text)
{
    for (mg_text_line line = {.rest = text}; mg_next_line(&line);) {
        mg_point point;
        size_t length = split_line(&line, &point);
        size_t first_cell = strcspn(line.start, ",;:|\t\r\n");
        bool is_one_cell = first_cell + strspn(line.start + first_cell, " \t") >= length;
        if (length > 0 && is_one_cell && line.end[-1] == ')' && *line.start != '"') {
            return true;
        }
    }
    return false;
}

/* This is the rule of TripleA's tools for making maps. */
static bool is_sea_zone(const char *name)
{
    static const char words[] = "Sea Zone";
    size_t length = strlen(words);
    return strncmp(name, words, length) == 0 ||
           (strlen(name) > length && strcmp(name + strlen(name) - length, words) == 0);
}

mapgen_status mg_read_triplea_centers(const mg_game_reader *reader, const mg_text_file *file,
                                      mg_game *game)
{
    bool has_sea_zones = false;
    for (mg_text_line line = {.rest = file->text}; mg_next_line(&line);) {
        mg_territory territory = {.line = line.number};
        size_t length = split_line(&line, &territory.at);
        if (length == 0) {
            return MG_FAIL_GAME(reader, file->path, line.number, "%s",
                                "is not a name and its point. Write it like \"Kiel (120,45)\".");
        }
        MG_TRY(mg_copy_bytes(reader->pool, &territory.name, line.start, length));
        MG_TRY(mg_trim(reader->pool, &territory.name));
        has_sea_zones |= is_sea_zone(territory.name);
        MG_TRY(MG_PUSH(reader->pool, &game->territories, territory));
    }
    /* Many maps name their seas freely, and then the names tell nothing. */
    for (int i = 0; i < game->territories.count && has_sea_zones; i++) {
        game->territories.at[i].kind = is_sea_zone(game->territories.at[i].name) ? MG_SEA : MG_TILE;
    }
    return MAPGEN_OK;
}
