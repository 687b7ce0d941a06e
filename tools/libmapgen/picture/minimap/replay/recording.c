#include "picture/minimap/replay/recording.h"

#include <strings.h>

enum {
    MOST_FRAMES = 500000
};

/* Many programs write NaN and Infinity, though JSON has neither. */
static mapgen_status report_syntax(mg_json_cursor *json, mg_json_error error, const char *expected)
{
    const char *word = json->at + (*json->at == '-');
    if (strncasecmp(word, "nan", 3) != 0 && strncasecmp(word, "inf", 3) != 0) {
        return mg_json_report_syntax(json, error, expected);
    }
    mg_caret place = mg_json_cursor_place(json, json->at);
    return MG_FAIL(json->report, MAPGEN_BAD_INPUT, "bad-value",
                   "%s, line %d, column %d: NaN and infinity are no numbers that a frame can hold. "
                   "Give a finite one, or leave the item out.",
                   json->path, place.line, place.column);
}

mapgen_status mg_recording_next(mg_recording *recording, bool *more)
{
    mg_json_file *file = &recording->file;
    mg_json_cursor *cursor = &recording->cursor;
    *more = mg_json_cursor_peek(cursor) != '\0';
    if (!*more && recording->frame_count == 0) {
        return MG_FAIL(file->report, MAPGEN_BAD_INPUT, "bad-value",
                       "%s: has no frames. Write one on each line, such as {\"time\": 0}.",
                       file->path);
    }
    if (!*more) {
        return file->faults ? MAPGEN_BAD_INPUT : MAPGEN_OK;
    }
    if (recording->frame_count == MOST_FRAMES) {
        return MG_FAIL(file->report, MAPGEN_OVER_LIMIT, "long-recording",
                       "%s: has more than the limit of %d frames. Split it.", file->path,
                       MOST_FRAMES);
    }
    mg_pool_clear(&recording->line_pool);
    cursor->string = (mg_text){0};
    MG_TRY(mg_json_read_tree(cursor, file, &file->root));
    MG_TRY(mg_read_frame(recording, &file->root));
    recording->frame_count++;
    return MAPGEN_OK;
}

mapgen_status mg_recording_open(mg_recording *recording, const mapgen_minimap *minimap,
                                const char *path, int player, mapgen_report *report)
{
    *recording = (mg_recording){.minimap = minimap, .file = {.path = path, .report = report}};
    mg_text_file source;
    MG_TRY(mg_text_read(&recording->pool, &source, minimap->map->files, path, MG_CAREFUL, report));
    recording->cursor = mg_json_open(&recording->line_pool, &recording->file, source.text);
    recording->cursor.on_error = report_syntax;
    return mg_snapshot_of_state(&recording->pool, &recording->snapshot, minimap, player);
}

void mg_recording_close(mg_recording *recording)
{
    mg_pool_clear(&recording->line_pool);
    mg_pool_clear(&recording->pool);
}
