/* The one way to read XML, by expat. It never opens another file. */
#ifndef MG_XML_H
#define MG_XML_H

#include "base/memory.h"

/* The caller sets the first group and zeroes the rest. The first handler that fails ends the
 * reading, and no other is called after it. */
typedef struct mg_xml {
    void *context;
    /* `attributes` holds names and values in turn, and ends with NULL. */
    mapgen_status (*enter)(void *context, const char *tag, const char **attributes);
    /* Words why the XML is not well-formed, and gives the status to return. */
    mapgen_status (*refuse)(void *context, const char *cause);
    /* The other handlers may be NULL. */
    void (*leave)(void *context, const char *tag);
    mapgen_status (*take_text)(void *context, const char *text, size_t length);
    mapgen_status (*meet_declarations)(void *context); /* in a DOCTYPE, such as of entities */
    void (*meet_link)(void *context); /* to a style sheet or an entity in another file */
    const char *encoding;             /* overrides the one that the text declares, unless NULL */

    struct XML_ParserStruct *parser;
    mapgen_status status;
    int depth; /* the open elements, with the one that is being entered or left */
} mg_xml;

/* Reads the next part of the text. Close the reader even if this fails. */
mapgen_status mg_xml_feed(mg_xml *xml, const char *bytes, size_t size, bool is_last);
void mg_xml_close(mg_xml *xml);
/* The line that the reader has come to. */
int mg_xml_line(const mg_xml *xml);

/* `attributes` may be NULL. */
const char *mg_xml_attribute(const char **attributes, const char *name, const char *otherwise);

#endif
