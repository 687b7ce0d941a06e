#include "source/text/xml.h"

#include "base/text.h"
#include "source/text/encodings.h"

#include <expat.h>
#include <string.h>

const char *mg_xml_attribute(const char **attributes, const char *name, const char *otherwise)
{
    for (; attributes && *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return otherwise;
}

/* expat may call a few more handlers after it was stopped, so each looks at the status. */
static void stop_on_failure(mg_xml *xml, mapgen_status status)
{
    xml->status = status;
    if (status != MAPGEN_OK) {
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

static void on_start(void *context, const char *tag, const char **attributes)
{
    mg_xml *xml = context;
    xml->depth++;
    if (xml->status == MAPGEN_OK) {
        stop_on_failure(xml, xml->enter(xml->context, tag, attributes));
    }
}

static void on_end(void *context, const char *tag)
{
    mg_xml *xml = context;
    if (xml->status == MAPGEN_OK && xml->leave) {
        xml->leave(xml->context, tag);
    }
    xml->depth--;
}

static void on_text(void *context, const char *text, int length)
{
    mg_xml *xml = context;
    if (xml->status == MAPGEN_OK && xml->take_text) {
        stop_on_failure(xml, xml->take_text(xml->context, text, (size_t)length));
    }
}

static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    mg_xml *xml = context;
    if (has_declarations && xml->meet_declarations) {
        stop_on_failure(xml, xml->meet_declarations(xml->context));
    }
}

static void meet_link(const mg_xml *xml)
{
    if (xml->status == MAPGEN_OK && xml->meet_link) {
        xml->meet_link(xml->context);
    }
}

static void on_instruction(void *context, const char *target, const char *data)
{
    (void)data;
    if (strcmp(target, "xml-stylesheet") == 0) {
        meet_link(context);
    }
}

static int on_external_entity(XML_Parser parser, const char *context, const char *base,
                              const char *system_id, const char *public_id)
{
    (void)context;
    (void)base;
    (void)system_id;
    (void)public_id;
    meet_link(XML_GetUserData(parser));
    return XML_STATUS_OK;
}

/* expat itself knows UTF-8, UTF-16, Latin-1 and ASCII. */
static int on_other_encoding(void *context, const char *name, XML_Encoding *encoding)
{
    (void)context;
    for (int byte = 0; byte < MG_COUNT_OF(encoding->map); byte++) {
        encoding->map[byte] = mg_western_letter((uint32_t)byte);
    }
    return mg_same_word(name, "windows-1252") || mg_same_word(name, "cp1252");
}

static mapgen_status start_parser(mg_xml *xml)
{
    xml->parser = XML_ParserCreate(xml->encoding);
    if (!xml->parser) {
        return MAPGEN_NO_MEMORY;
    }
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    XML_SetProcessingInstructionHandler(xml->parser, on_instruction);
    XML_SetExternalEntityRefHandler(xml->parser, on_external_entity);
    XML_SetUnknownEncodingHandler(xml->parser, on_other_encoding, NULL);
    return MAPGEN_OK;
}

mapgen_status mg_xml_feed(mg_xml *xml, const char *bytes, size_t size, bool is_last)
{
    MG_TRY(xml->parser ? MAPGEN_OK : start_parser(xml));
    if (XML_Parse(xml->parser, bytes, (int)size, is_last) == XML_STATUS_OK) {
        return MAPGEN_OK;
    }
    MG_TRY(xml->status);
    enum XML_Error error = XML_GetErrorCode(xml->parser);
    if (error == XML_ERROR_NO_MEMORY) {
        return MAPGEN_NO_MEMORY;
    }
    bool is_cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
    return xml->refuse(xml->context, is_cut ? "it is cut short" : XML_ErrorString(error));
}

void mg_xml_close(mg_xml *xml)
{
    XML_ParserFree(xml->parser);
}

int mg_xml_line(const mg_xml *xml)
{
    return xml->parser ? (int)XML_GetCurrentLineNumber(xml->parser) : 1;
}
