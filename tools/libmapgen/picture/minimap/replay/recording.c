#include "picture/minimap/replay/recording.h"

#include <strings.h>

enum {
    MOST_FRAMES = 500000
};

/* Many programs write NaN and Infinity, though JSON has neither. */
static mapgen_status explain(mg_recording *recording, mapgen_status status)
{
    mg_document *document = &recording->document;
    const char *word = document->cursor.at + (*document->cursor.at == '-');
    if (status != MAPGEN_BAD_INPUT ||
        (strncasecmp(word, "nan", 3) != 0 && strncasecmp(word, "inf", 3) != 0)) {
        return mg_document_explain(document, status);
    }
    mg_caret place = mg_document_place(document, document->cursor.at);
    return MG_FAIL(recording->file.report, status, "bad-value",
                   "%s, line %d, column %d: NaN and infinity are no numbers that a frame can hold. "
                   "Give a finite one, or leave the item out.",
                   recording->file.path, place.line, place.column);
}

mapgen_status mg_recording_next(mg_recording *recording, bool *more)
{
    mg_json_file *file = &recording->file;
    mg_json_cursor *cursor = &recording->document.cursor;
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
    recording->document.outermost = cursor->at;
    MG_TRY(explain(recording, mg_document_tree(&recording->document, &file->root)));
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
    mg_document_open(&recording->document, &recording->line_pool, &recording->file, source.text);
    return mg_snapshot_of_state(&recording->pool, &recording->snapshot, minimap, player);
}

void mg_recording_close(mg_recording *recording)
{
    mg_document_close(&recording->document);
    mg_pool_clear(&recording->line_pool);
    mg_pool_clear(&recording->pool);
}
