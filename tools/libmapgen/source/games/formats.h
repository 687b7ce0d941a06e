/* A reader for each format, with the test that knows its text. */
#ifndef MG_GAME_FORMATS_H
#define MG_GAME_FORMATS_H

#include "source/games/games.h"

typedef struct mg_game_reader {
    mg_pool *pool;
    const mapgen_files *files;
    mapgen_report *report;
} mg_game_reader;

typedef mapgen_status mg_game_format_fn(const mg_game_reader *reader, const mg_text_file *file,
                                        mg_game *game);

bool mg_is_domination_map(const char *text);
bool mg_is_triplea_centers(const char *text);
bool mg_is_xml(const char *text);
mg_game_format_fn mg_read_domination_map, mg_read_triplea_centers, mg_read_triplea_game;
/* For a Domination map, whose borders are each listed from both sides unless they are one-way. */
mapgen_status mg_note_one_way_borders(const mg_game_reader *reader, const mg_game *game);

/* A line of a text, without the spaces round it. Start with only `rest` set. */
typedef struct mg_text_line {
    const char *start, *end;
    const char *rest;
    int number;
} mg_text_line;

/* Steps to the next line that is not blank. False if there is none. */
bool mg_next_line(mg_text_line *line);

#define MG_FAIL_GAME(reader, path, line, format, ...)                                              \
    MG_FAIL((reader)->report, MAPGEN_BAD_INPUT, "bad-game-file", "%s, line %d: " format, path,     \
            line, __VA_ARGS__)

#endif
