/* Puts the page together from its embedded files and the map. */
#include "write/preview/preview.h"

#include "base/options.h"
#include "base/page.h"
#include "write/batch.h"

extern const unsigned char mg_embedded_preview_html[], mg_embedded_preview_css[],
    mg_embedded_floating_css[], mg_embedded_panel_css[], mg_embedded_phone_css[];
extern const unsigned char mg_embedded_data_js[], mg_embedded_dom_js[], mg_embedded_geometry_js[],
    mg_embedded_world_js[], mg_embedded_table_js[], mg_embedded_edits_js[], mg_embedded_state_js[],
    mg_embedded_camera_js[], mg_embedded_palette_js[], mg_embedded_markers_js[],
    mg_embedded_labels_js[], mg_embedded_scene_js[], mg_embedded_highlights_js[],
    mg_embedded_renderer_js[], mg_embedded_facts_js[], mg_embedded_editor_js[],
    mg_embedded_panel_js[], mg_embedded_search_js[], mg_embedded_findings_js[],
    mg_embedded_gestures_js[], mg_embedded_main_js[];

static const unsigned char *const sheets[] = {mg_embedded_preview_css, mg_embedded_floating_css,
                                              mg_embedded_panel_css, mg_embedded_phone_css};

/* Each comes after those that it imports. */
static const unsigned char *const modules[] = {
    mg_embedded_data_js,       mg_embedded_dom_js,      mg_embedded_geometry_js,
    mg_embedded_world_js,      mg_embedded_table_js,    mg_embedded_edits_js,
    mg_embedded_state_js,      mg_embedded_camera_js,   mg_embedded_palette_js,
    mg_embedded_markers_js,    mg_embedded_labels_js,   mg_embedded_scene_js,
    mg_embedded_highlights_js, mg_embedded_renderer_js, mg_embedded_facts_js,
    mg_embedded_editor_js,     mg_embedded_panel_js,    mg_embedded_search_js,
    mg_embedded_findings_js,   mg_embedded_gestures_js, mg_embedded_main_js};

static const mg_page page = {mg_embedded_preview_html, sheets, MG_COUNT_OF(sheets), modules,
                             MG_COUNT_OF(modules)};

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
    mg_writer json = mg_page_begin(&page, draft->file);
    mg_put_map(&json, map);
    mg_put_findings(&json, report, first_finding);
    if (map->provenance) {
        mg_put_design(&json, map->provenance);
    }
    mg_page_end(&page, &json);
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
