#include "source/layered/xml.h"

enum {
    MOST_BYTES = 8 << 20 /* ample for the most layers allowed */
};

typedef struct xml_parser {
    const mg_input *input;
    const mg_xml_reader *reader;
    mg_xml xml;
} xml_parser;

/* Some programs write whole numbers as "12.0". */
mapgen_status mg_xml_whole_number(const mg_input *input, const char **attributes, const char *name,
                                  int *value)
{
    double number;
    if (!mg_parse_decimal(mg_xml_attribute(attributes, name, "0"), &number) ||
        number < -INT32_MAX / 2.0 || number > INT32_MAX / 2.0 || number != (int)number) {
        return mg_fail_damaged(input, "a size or place in its list of layers is no whole number");
    }
    *value = (int)number;
    return MAPGEN_OK;
}

static mapgen_status enter(void *context, const char *tag, const char **attributes)
{
    const xml_parser *parser = context;
    return parser->reader->enter(parser->reader->context, tag, attributes);
}

static void leave(void *context, const char *tag)
{
    const xml_parser *parser = context;
    parser->reader->leave(parser->reader->context, tag);
}

static mapgen_status refuse(void *context, const char *cause)
{
    const xml_parser *parser = context;
    const char *fault;
    MG_TRY(mg_format(parser->input->pool, &fault, "%s, line %d: %s", parser->reader->name,
                     mg_xml_line(&parser->xml), cause));
    return mg_fail_damaged(parser->input, fault);
}

/* Entities could expand without limit, or name files outside the archive. */
static mapgen_status refuse_entities(void *context)
{
    return refuse(context, "it declares XML entities");
}

mapgen_status mg_xml_read(const mg_input *input, const mg_xml_reader *reader)
{
    if (input->size > MOST_BYTES) {
        return MG_FAIL(input->report, MAPGEN_OVER_LIMIT, "file-too-large",
                       "%s: its %s unpacks to more than the limit of %d MB. Save it again from "
                       "your paint program.",
                       input->label, reader->name, MOST_BYTES >> 20);
    }
    char *text;
    MG_TRY(MG_NEW(input->pool, text, input->size + 1));
    MG_TRY(mg_input_read(input, 0, text, (size_t)input->size));
    xml_parser parser = {
        input, reader, {&parser, enter, refuse, leave, .meet_declarations = refuse_entities}};
    mapgen_status status = mg_xml_feed(&parser.xml, text, (size_t)input->size, true);
    mg_xml_close(&parser.xml);
    mg_release(input->pool, text);
    return status;
}
