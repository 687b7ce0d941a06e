/* Putting a web page together as one file, from its embedded HTML, styles and script and its data.
 */
#ifndef MG_PAGE_H
#define MG_PAGE_H

#include "base/write.h"

/* The HTML marks where the rest goes with <!-- styles --> and <!-- scripts -->. */
typedef struct mg_web_page {
    const unsigned char *html;
    const unsigned char *sheet, *script; /* bundles, which mk/build.mk makes */
} mg_web_page;

/* Copies the text before `mark`, or all of it if there is none, and gives what follows the mark. */
const char *mg_copy_up_to(FILE *file, const char *text, const char *mark);

/* Writes the page as far as its data: an open object, which scripts find in the element "data". */
mg_writer mg_web_page_begin(const mg_web_page *page, FILE *file);
/* Closes the object, and writes the rest. */
void mg_web_page_end(const mg_web_page *page, mg_writer *json);

#endif
