/* Plays a recording through the public calls, and writes what comes out of them into a page.
 * timeline.js gives the form of its data. */
#include "base/page.h"
#include "picture/minimap/replay/blocks.h"
#include "picture/minimap/replay/recording.h"

extern const unsigned char mg_embedded_replay_html[], mg_embedded_replay_css[],
    mg_embedded_replay_js[];

static const mg_web_page page = {mg_embedded_replay_html, mg_embedded_replay_css,
                                 mg_embedded_replay_js};

typedef struct playback {
    mapgen_minimap *minimap;
    mapgen_report *report;
    mg_recording recording;
    mg_blocks blocks;
    mg_writer json;
    double start;
    uint64_t written[MG_MINIMAP_PARTS]; /* the revisions that the page has */
    mg_signs blips;                     /* of the current frame, in the recording's pool */
    MG_ARRAY(mapgen_sign) looks;        /* signs that differ in more than their place */
    int64_t alert_count;
} playback;

/* A sign is written as its look, x and y. */
static mapgen_status put_signs(playback *play, const char *key, const mg_signs *signs)
{
    mg_write_open(&play->json, key, '[');
    for (int i = 0; i < signs->count; i++) {
        const mapgen_sign *sign = &signs->at[i];
        int look = 0;
        while (look < play->looks.count && (play->looks.at[look].name != sign->name ||
                                            play->looks.at[look].tone != sign->tone)) {
            look++;
        }
        if (look == play->looks.count) {
            MG_TRY(MG_PUSH(&play->recording.pool, &play->looks, *sign));
        }
        mg_write_open(&play->json, NULL, '[');
        mg_write_whole(&play->json, NULL, look);
        mg_write_number(&play->json, NULL, sign->at.x, 1);
        mg_write_number(&play->json, NULL, sign->at.y, 1);
        mg_write_close(&play->json, ']');
    }
    mg_write_close(&play->json, ']');
    return MAPGEN_OK;
}

static void put_looks(playback *play)
{
    static const char *const tones[] = {"neutral", "success",  "danger",
                                        "gold",    "disabled", "arcane"};
    mg_writer *json = &play->json;
    mg_write_open(json, "looks", '[');
    for (int i = 0; i < play->looks.count; i++) {
        const mapgen_sign *sign = &play->looks.at[i];
        mg_write_open(json, NULL, '{');
        mg_write_text(json, "name", sign->name);
        mg_write_text(json, "path", sign->path);
        mg_write_text(json, "tone", tones[sign->tone]);
        mg_put_rgb(json, "color", sign->color);
        mg_put_rgb(json, "outline", sign->outline);
        mg_write_number(json, "lifetime", sign->lifetime, 0);
        mg_write_number(json, "pulse", sign->pulse, 0);
        mg_write_close(json, '}');
    }
    mg_write_close(json, ']');
}

static bool is_news(const playback *play, mapgen_minimap_part part)
{
    return part != MAPGEN_COMPOSITE &&
           mapgen_minimap_revision(play->minimap, part) != play->written[part];
}

static mapgen_status put_part(playback *play, mapgen_minimap_part part)
{
    mapgen_minimap *minimap = play->minimap;
    play->written[part] = mapgen_minimap_revision(minimap, part);
    if (part == MAPGEN_DESTINATIONS) {
        return put_signs(play, "destinations", &minimap->destinations);
    }
    if (part == MAPGEN_LANDMARKS) {
        return put_signs(play, "landmarks", &minimap->landmarks);
    }
    mapgen_status status = mg_put_changes(&play->json, &play->blocks, (int)part,
                                          mapgen_minimap_pixels(minimap, part), play->report);
    if (status != MAPGEN_OVER_LIMIT) {
        return status;
    }
    const mg_json_file *file = &play->recording.file;
    return MG_FAIL(play->report, status, "long-recording",
                   "%s, line %d: by here more has changed than one page can hold. Split the "
                   "recording before this line, or use a smaller size.",
                   file->path, file->root.line);
}

/* A frame in which nothing happened takes no room. */
static mapgen_status put_frame(playback *play)
{
    bool has_news = play->blips.count > 0;
    for (mapgen_minimap_part part = 0; (int)part < MG_MINIMAP_PARTS; part++) {
        has_news |= is_news(play, part);
    }
    if (!has_news) {
        return MAPGEN_OK;
    }
    play->json.breaks_line = true;
    mg_write_open(&play->json, NULL, '{');
    mg_write_number(&play->json, "time", play->recording.time - play->start, 1);
    for (mapgen_minimap_part part = 0; (int)part < MG_MINIMAP_PARTS; part++) {
        MG_TRY(is_news(play, part) ? put_part(play, part) : MAPGEN_OK);
    }
    MG_TRY(play->blips.count ? put_signs(play, "blips", &play->blips) : MAPGEN_OK);
    mg_write_close(&play->json, '}');
    return MAPGEN_OK;
}

static mapgen_status play_frame(playback *play)
{
    mg_recording *now = &play->recording;
    mapgen_minimap *minimap = play->minimap;
    play->start = now->frame_count == 1 ? now->time : play->start;
    MG_TRY(mg_snapshot_show(&now->snapshot, minimap, play->report));
    if (now->has_new_goals) {
        MG_TRY(mapgen_minimap_set_destinations(minimap, now->goals.at, (size_t)now->goals.count,
                                               play->report));
    }
    if (now->has_new_landmarks) {
        MG_TRY(mapgen_minimap_set_landmarks(minimap, now->landmarks.at,
                                            (size_t)now->landmarks.count, sizeof(mapgen_landmark),
                                            play->report));
    }
    play->blips.count = 0;
    play->alert_count += now->alerts.count;
    for (int i = 0; i < now->alerts.count; i++) {
        const mapgen_sign *blip;
        MG_TRY(mapgen_minimap_alert(minimap, &now->alerts.at[i], now->time, &blip, play->report));
        MG_TRY(blip ? MG_PUSH(&now->pool, &play->blips, *blip) : MAPGEN_OK);
    }
    return put_frame(play);
}

/* After a fault, the rest is only read, for the faults that it may have. */
static mapgen_status play_frames(playback *play)
{
    mg_write_open(&play->json, "moments", '[');
    for (;;) {
        bool more;
        MG_TRY(mg_recording_next(&play->recording, &more));
        if (!more) {
            mg_write_close(&play->json, ']');
            return MAPGEN_OK;
        }
        MG_TRY(play->recording.file.faults ? MAPGEN_OK : play_frame(play));
    }
}

static mapgen_status write_page(playback *play, const char *folder, mapgen_batch *batch)
{
    mapgen_minimap *minimap = play->minimap;
    mg_recording *recording = &play->recording;
    const char *input;
    const mg_draft *draft;
    MG_TRY(mg_copy(&minimap->pool, &input, recording->file.path));
    MG_TRY(MG_PUSH(&minimap->pool, &minimap->inputs, input));
    MG_TRY(mg_blocks_begin(&play->blocks, minimap->projection.size, play->report));
    MG_TRY(mg_minimap_draft(&recording->pool, minimap, folder, "replay.html", &draft, batch,
                            play->report));
    mg_throttle_begin(&minimap->throttle);
    play->json = mg_web_page_begin(&page, draft->file);
    mg_writer *json = &play->json;
    MG_TRY(play_frames(play));
    mg_write_text(json, "name", minimap->map->name);
    mg_write_whole(json, "size", minimap->projection.size);
    mg_write_whole(json, "player", recording->snapshot.player);
    mg_write_whole(json, "frameCount", recording->frame_count);
    mg_write_whole(json, "alertCount", play->alert_count);
    mg_write_number(json, "duration", recording->time - play->start, 1);
    mg_put_teams(json, minimap);
    put_looks(play);
    MG_TRY(mg_put_sheets(json, &play->blocks, play->report));
    mg_web_page_end(&page, json);
    return MAPGEN_OK;
}

mapgen_status mapgen_write_replay(mapgen_minimap *minimap, const char *recording, int player,
                                  const char *folder, size_t *frame_count, mapgen_batch *batch,
                                  mapgen_report *report)
{
    MG_TRY(mg_check_player(minimap, player, report));
    playback play = {.minimap = minimap, .report = report};
    mapgen_status status = mg_recording_open(&play.recording, minimap, recording, player, report);
    if (status == MAPGEN_OK) {
        status = write_page(&play, folder, batch);
    }
    if (frame_count) {
        *frame_count = (size_t)play.recording.frame_count;
    }
    mg_pool_clear(&play.blocks.pool);
    mg_recording_close(&play.recording);
    return mg_batch_end_call(batch, status);
}
