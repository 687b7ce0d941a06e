/* Domination's .map: sections of lines, in which countries and continents count from 1. */
#include "base/hash.h"
#include "source/games/formats.h"

#include <string.h>

typedef struct map_parser {
    const mg_game_reader *reader;
    mg_game *game;
    mg_text_line line; /* its start moves past each word that is taken */
    mg_strings continents;
    int border_lines;
} map_parser;

typedef mapgen_status section_fn(map_parser *parser);

#define REFUSE(parser, ...)                                                                        \
    MG_FAIL_GAME((parser)->reader, (parser)->game->path, (parser)->line.number, __VA_ARGS__)

static bool is_line(const mg_text_line *line, const char *text)
{
    size_t length = strlen(text);
    return (size_t)(line->end - line->start) == length && memcmp(line->start, text, length) == 0;
}

bool mg_is_domination_map(const char *text)
{
    for (mg_text_line line = {.rest = text}; mg_next_line(&line);) {
        if (is_line(&line, "[countries]")) {
            return true;
        }
    }
    return false;
}

/* Gives the word's length, which is 0 at the end of the line. */
static size_t take_word(mg_text_line *line, const char **word)
{
    *word = line->start;
    size_t length = strcspn(*word, " \t\r\n");
    line->start += length + strspn(*word + length, " \t");
    return length;
}

static bool take_number(mg_text_line *line, int least, int most, int *number)
{
    const char *word;
    size_t length = take_word(line, &word);
    double value;
    if (!mg_parse_decimal_bytes(word, length, &value) || value < least || value > most) {
        return false;
    }
    *number = (int)value;
    return *number == value;
}

static mapgen_status take_name(map_parser *parser, const char **name)
{
    const char *word;
    size_t length = take_word(&parser->line, &word);
    char *spaced;
    MG_TRY(MG_NEW(parser->reader->pool, spaced, length + 1));
    for (size_t i = 0; i < length; i++) {
        spaced[i] = (char)(word[i] == '_' ? ' ' : word[i]);
    }
    *name = spaced;
    return MAPGEN_OK;
}

static mapgen_status read_continent(map_parser *parser)
{
    const char *name;
    MG_TRY(take_name(parser, &name));
    return MG_PUSH(parser->reader->pool, &parser->continents, name);
}

static mapgen_status read_country(map_parser *parser)
{
    mg_text_line *line = &parser->line;
    mg_territory country = {.line = line->number, .kind = MG_TILE};
    int number = parser->game->territories.count + 1;
    int continent;
    if (!take_number(line, number, number, &number)) {
        return REFUSE(parser, "does not begin with %d. Number the countries in order.", number);
    }
    MG_TRY(take_name(parser, &country.name));
    if (!take_number(line, 1, parser->continents.count, &continent) ||
        !take_number(line, INT32_MIN, INT32_MAX, &country.at.x) ||
        !take_number(line, INT32_MIN, INT32_MAX, &country.at.y) || line->start < line->end) {
        return REFUSE(parser,
                      "is no country. Write its number, a name without spaces, a continent from 1 "
                      "to %d, x and y.",
                      parser->continents.count);
    }
    country.region = parser->continents.at[continent - 1];
    return MG_PUSH(parser->reader->pool, &parser->game->territories, country);
}

static mapgen_status take_country(map_parser *parser, mg_connection *border, int end)
{
    int count = parser->game->territories.count;
    if (!take_number(&parser->line, 1, count, &border->numbers[end])) {
        return REFUSE(parser, "names no country. List only numbers from 1 to %d.", count);
    }
    border->names[end] = parser->game->territories.at[border->numbers[end] - 1].name;
    return MAPGEN_OK;
}

static mapgen_status read_borders(map_parser *parser)
{
    mg_connection border = {.line = parser->line.number};
    MG_TRY(take_country(parser, &border, 0));
    parser->game->is_whole = ++parser->border_lines >= parser->game->territories.count;
    while (parser->line.start < parser->line.end) {
        MG_TRY(take_country(parser, &border, 1));
        /* The game lets a country border itself. */
        if (border.numbers[1] != border.numbers[0]) {
            MG_TRY(MG_PUSH(parser->reader->pool, &parser->game->connections, border));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status open_section(map_parser *parser, section_fn **section)
{
    static const struct {
        const char *heading;
        section_fn *read;
    } sections[] = {{"[files]", NULL},
                    {"[continents]", read_continent},
                    {"[countries]", read_country},
                    {"[borders]", read_borders}};
    for (int i = 0; i < MG_COUNT_OF(sections); i++) {
        if (is_line(&parser->line, sections[i].heading)) {
            *section = sections[i].read;
            return MAPGEN_OK;
        }
    }
    return REFUSE(parser, "%s",
                  "is no section. Write [files], [continents], [countries] or [borders].");
}

mapgen_status mg_read_domination_map(const mg_game_reader *reader, const mg_text_file *file,
                                     mg_game *game)
{
    map_parser parser = {.reader = reader, .game = game, .line.rest = file->text};
    section_fn *section = NULL;
    while (mg_next_line(&parser.line)) {
        if (*parser.line.start == '[' && parser.line.end[-1] == ']') {
            MG_TRY(open_section(&parser, &section));
        } else if (*parser.line.start != ';' && section) {
            MG_TRY(section(&parser));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_note_one_way_borders(const mg_game_reader *reader, const mg_game *game)
{
    mg_hash listed = {0};
    for (int i = 0; i < game->connections.count; i++) {
        const int *ends = game->connections.at[i].numbers;
        MG_TRY(mg_hash_put(reader->pool, &listed, mg_pair_key(ends[0], ends[1]), i));
    }
    for (int i = 0; i < game->connections.count; i++) {
        const mg_connection *border = &game->connections.at[i];
        const int *ends = border->numbers;
        if (mg_hash_get(&listed, mg_pair_key(ends[1], ends[0])) == MG_NONE &&
            mg_hash_get(&listed, mg_pair_key(ends[0], ends[1])) == i) {
            MG_TRY(mg_report(reader->report, MG_NOTE("one-way-border"),
                             "%s, line %d: the border from %s to %s is one-way, and is read as "
                             "going both ways. If it is meant, enforce it in the game.",
                             game->path, border->line, border->names[0], border->names[1]));
        }
    }
    return MAPGEN_OK;
}
