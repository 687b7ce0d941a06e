#include "base/page.h"

#include <string.h>

static const char scripts_mark[] = "<!-- scripts -->";

const char *mg_copy_up_to(FILE *file, const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    size_t length = found ? (size_t)(found - text) : strlen(text);
    fwrite(text, 1, length, file);
    return found ? found + strlen(mark) : text + length;
}

mg_writer mg_web_page_begin(const mg_web_page *page, FILE *file)
{
    const char *rest = mg_copy_up_to(file, (const char *)page->html, "<!-- styles -->");
    fprintf(file, "<style>\n%s</style>", (const char *)page->sheet);
    mg_copy_up_to(file, rest, scripts_mark);
    fputs("<script type=\"application/json\" id=\"data\">", file);
    mg_writer json = {.file = file};
    mg_write_open(&json, NULL, '{');
    return json;
}

void mg_web_page_end(const mg_web_page *page, mg_writer *json)
{
    mg_write_close(json, '}');
    fprintf(json->file, "</script>\n<script type=\"module\">\n%s</script>",
            (const char *)page->script);
    fputs(strstr((const char *)page->html, scripts_mark) + strlen(scripts_mark), json->file);
}
