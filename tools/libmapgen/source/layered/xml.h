/* The XML file that lists the layers in an archive. */
#ifndef MG_LAYERED_XML_H
#define MG_LAYERED_XML_H

#include "source/pictures/input.h"
#include "source/text/xml.h"

/* The handlers are as for an mg_xml. */
typedef struct mg_xml_reader {
    const char *name; /* of the file, for messages */
    mapgen_status (*enter)(void *context, const char *tag, const char **attributes);
    void (*leave)(void *context, const char *tag);
    void *context;
} mg_xml_reader;

mapgen_status mg_xml_read(const mg_input *input, const mg_xml_reader *reader);

/* An attribute that is left out is 0. */
mapgen_status mg_xml_whole_number(const mg_input *input, const char **attributes, const char *name,
                                  int *value);

#endif
