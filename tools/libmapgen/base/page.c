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

/* The modules share one script, so they need not import one another. */
static void copy_without_imports(FILE *file, const char *text)
{
    while (*text) {
        text = mg_copy_up_to(file, text, "\nimport ");
        text += strcspn(text, ";");
        text += *text == ';';
    }
}

mg_writer mg_page_begin(const mg_page *page, FILE *file)
{
    const char *rest = mg_copy_up_to(file, (const char *)page->html, "<!-- styles -->");
    fputs("<style>", file);
    for (int i = 0; i < page->sheet_count; i++) {
        fprintf(file, "\n%s", (const char *)page->sheets[i]);
    }
    fputs("</style>", file);
    mg_copy_up_to(file, rest, scripts_mark);
    fputs("<script type=\"application/json\" id=\"data\">", file);
    mg_writer json = {.file = file};
    mg_write_open(&json, NULL, '{');
    return json;
}

void mg_page_end(const mg_page *page, mg_writer *json)
{
    mg_write_close(json, '}');
    fputs("</script>\n<script type=\"module\">\n", json->file);
    for (int i = 0; i < page->module_count; i++) {
        copy_without_imports(json->file, (const char *)page->modules[i]);
    }
    fputs("</script>", json->file);
    fputs(strstr((const char *)page->html, scripts_mark) + strlen(scripts_mark), json->file);
}
