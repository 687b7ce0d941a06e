#include "support/exports.h"

static void add_line(void *lines, const char *line)
{
    *(const char **)lines = text_of("%s%s\n", *(const char **)lines, line);
}

const char *export_expecting(mapgen_status expected, const char *format, const char *path)
{
    mapgen_report *opening = mapgen_report_new();
    mapgen_report *report = mapgen_report_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_map *map;
    const char *lines = "";
    if (mapgen_open("map", NULL, &map, opening) != MAPGEN_OK) {
        mapgen_report_digest(opening, MAPGEN_ERROR, add_line, (void *)&lines);
        fail_msg("%s", lines);
    }
    mapgen_status status = mapgen_export(map, format, path, NULL, batch, report);
    if (status == MAPGEN_OK) {
        status = mapgen_batch_commit(batch, report);
    }
    assert_int_equal(mapgen_report_digest(report, MAPGEN_NOTE, add_line, (void *)&lines),
                     MAPGEN_OK);
    mapgen_batch_free(batch);
    mapgen_map_free(map);
    mapgen_report_free(report);
    mapgen_report_free(opening);
    if (status != expected) {
        fail_msg("the export gave status %d: %s", status, lines);
    }
    return lines;
}

const char *exported(const char *format, const char *path, const char *file)
{
    export_expecting(MAPGEN_OK, format, path);
    return read_bytes(file, NULL);
}
