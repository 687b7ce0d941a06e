/* The territories and connections under <game><map> in a TripleA game's XML. */
#include "base/names.h"
#include "source/games/formats.h"
#include "source/text/xml.h"

#include <string.h>

enum {
    MOST_NESTING = 64
};

typedef struct game_parser {
    const mg_game_reader *reader;
    mg_game *game;
    mg_xml xml;
    bool is_in_map;
} game_parser;

#define REFUSE(parser, ...)                                                                        \
    MG_FAIL_GAME((parser)->reader, (parser)->game->path, mg_xml_line(&(parser)->xml), __VA_ARGS__)

/* A table may begin with "<" too, if that is in an area's name. */
bool mg_is_xml(const char *text)
{
    static const char *const starts[] = {"<?xml", "<!--", "<!DOCTYPE", "<game>", "<game "};
    text += strspn(text, " \t\r\n");
    for (int i = 0; i < MG_COUNT_OF(starts); i++) {
        if (strncmp(text, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

static const char *attribute(const char **attributes, const char *name)
{
    while (*attributes && !mg_same_word(*attributes, name)) {
        attributes += 2;
    }
    return *attributes ? attributes[1] : "";
}

static mapgen_status take_name(game_parser *parser, const char **attributes, const char *key,
                               const char **name)
{
    MG_TRY(mg_copy(parser->reader->pool, name, attribute(attributes, key)));
    MG_TRY(mg_trim(parser->reader->pool, name));
    return **name ? MAPGEN_OK : REFUSE(parser, "\"%s\" is missing. Name a territory there.", key);
}

static mapgen_status add_territory(game_parser *parser, const char **attributes)
{
    bool is_water = mg_same_trimmed(attribute(attributes, "water"), "true");
    mg_territory territory = {.line = mg_xml_line(&parser->xml),
                              .kind = is_water ? MG_SEA : MG_TILE};
    MG_TRY(take_name(parser, attributes, "name", &territory.name));
    return MG_PUSH(parser->reader->pool, &parser->game->territories, territory);
}

static mapgen_status add_connection(game_parser *parser, const char **attributes)
{
    mg_connection connection = {.line = mg_xml_line(&parser->xml)};
    MG_TRY(take_name(parser, attributes, "t1", &connection.names[0]));
    MG_TRY(take_name(parser, attributes, "t2", &connection.names[1]));
    return MG_PUSH(parser->reader->pool, &parser->game->connections, connection);
}

static mapgen_status enter(void *context, const char *tag, const char **attributes)
{
    game_parser *parser = context;
    int depth = parser->xml.depth;
    if (depth > MOST_NESTING || (depth == 1 && !mg_same_word(tag, "game"))) {
        return REFUSE(parser,
                      "<%s> is not what a TripleA game has here. Check that it is the "
                      "right file.",
                      tag);
    }
    if (depth == 2) {
        parser->is_in_map = mg_same_word(tag, "map");
    }
    if (depth != 3 || !parser->is_in_map) {
        return MAPGEN_OK;
    }
    if (mg_same_word(tag, "territory")) {
        return add_territory(parser, attributes);
    }
    return mg_same_word(tag, "connection") ? add_connection(parser, attributes) : MAPGEN_OK;
}

/* Entities could expand without limit, or stand for a part of the map in another file. */
static mapgen_status refuse_entities(void *context)
{
    const game_parser *parser = context;
    return REFUSE(parser, "%s",
                  "the DOCTYPE has declarations, which are not read. Write out what its entities "
                  "stand for, and remove it.");
}

static mapgen_status refuse(void *context, const char *cause)
{
    const game_parser *parser = context;
    return REFUSE(parser, "is not well-formed XML: %s. Correct it there.", cause);
}

static mapgen_status parse(game_parser *parser, const mg_text_file *file)
{
    MG_TRY(mg_xml_feed(&parser->xml, file->text, (size_t)file->size, true));
    parser->game->is_whole = true;
    if (parser->game->territories.count > 0) {
        return MAPGEN_OK;
    }
    return REFUSE(
        parser, "%s",
        "the game ends with no <territory> in its <map>. Check that it is the right file.");
}

mapgen_status mg_read_triplea_game(const mg_game_reader *reader, const mg_text_file *file,
                                   mg_game *game)
{
    game_parser parser = {.reader = reader, .game = game};
    /* The text has been decoded, whatever encoding it declares. */
    parser.xml =
        (mg_xml){&parser, enter, refuse, .meet_declarations = refuse_entities, .encoding = "UTF-8"};
    mapgen_status status = parse(&parser, file);
    mg_xml_close(&parser.xml);
    return status;
}
