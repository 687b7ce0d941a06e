/* Puts the page together from its embedded files and the map. */
#include "write/preview/preview.h"

#include "base/options.h"
#include "base/page.h"
#include "write/batch.h"

extern const unsigned char mg_embedded_preview_html[], mg_embedded_preview_css[],
    mg_embedded_preview_js[];

static const mg_web_page page = {mg_embedded_preview_html, mg_embedded_preview_css,
                                 mg_embedded_preview_js};

static mapgen_status check_name(const char *path, mapgen_report *report)
{
    const char *extension = mg_path_extension(path);
    if (mg_same_word(extension, ".html") || mg_same_word(extension, ".htm")) {
        return MAPGEN_OK;
    }
    return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-format",
                   "%s: a preview is a web page. Give it a name that ends in .html.", path);
}

static mapgen_status write_page(const mapgen_map *map, const char *path, mapgen_batch *batch,
                                mapgen_report *report, size_t first_finding)
{
    const mg_draft *draft;
    MG_TRY(mg_batch_add(batch, path, MG_INPUTS_OF(map), &draft, report));
    mg_writer json = mg_web_page_begin(&page, draft->file);
    MG_TRY(mg_put_view(&json, map, report, first_finding, MG_FILE_NAMES));
    mg_web_page_end(&page, &json);
    return MAPGEN_OK;
}

mapgen_status mapgen_write_page(const mapgen_map *map, const char *path, mapgen_batch *batch,
                                mapgen_report *report)
{
    MG_TRY(check_name(path, report));
    return mg_batch_end_call(batch, write_page(map, path, batch, report, 0));
}

mapgen_status mapgen_write_preview(const char *source, const mapgen_options *options,
                                   const char *path, mapgen_batch *batch, mapgen_report *report)
{
    MG_TRY(check_name(path, report));
    /* Earlier findings are about other files, and the page may be published. */
    size_t first_finding = mapgen_report_size(report);
    mapgen_map *map;
    mapgen_status status = mapgen_open(source, options, &map, report);
    if (map) {
        mg_announce(options, "writing the page");
        status = write_page(map, path, batch, report, first_finding);
    }
    mapgen_map_free(map);
    return mg_batch_end_call(batch, status);
}
