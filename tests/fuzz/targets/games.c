/* The files of a game on the small map, each of which is then drawn. */
#include "fuzz/fuzz.h"
#include "picture/minimap/replay/recording.h"

enum {
    PICTURE_WIDTH = 96,
    FORMAT_COUNT = MAPGEN_PDF + 1,
    LABELS_COUNT = MAPGEN_LABEL_CODES + 1,
    VIEW_COUNT = MAPGEN_RESOLUTION + 1
};

void draw_state(const mapgen_state *state, const mapgen_options *options, span input,
                mapgen_report *report)
{
    mapgen_renderer *renderer;
    if (!judge(mapgen_renderer_new(options, &renderer, report), report)) {
        return;
    }
    static const char *const paths[FORMAT_COUNT] = {"out/a.png", "out/a.svg", "out/a.pdf"};
    int choice = pick(input, FORMAT_COUNT * LABELS_COUNT * VIEW_COUNT);
    mapgen_view view = (mapgen_view)(choice / FORMAT_COUNT % VIEW_COUNT);
    mapgen_renderer_set_cache(renderer, MAPGEN_NO_CACHE);
    mapgen_renderer_set_width(renderer, PICTURE_WIDTH);
    mapgen_renderer_set_labels(renderer, (mapgen_labels)(choice / FORMAT_COUNT / VIEW_COUNT));
    mapgen_batch *batch = mapgen_batch_new();
    const char *path = paths[choice % FORMAT_COUNT];
    if (judge(mapgen_write_picture(renderer, state, view, path, batch, report), report)) {
        judge_outputs(batch, report);
    }
    mapgen_batch_free(batch);
    mapgen_renderer_free(renderer);
}

/* The pool owns the result. */
static const char *as_text(mg_pool *pool, span bytes)
{
    const char *text;
    REQUIRE(mg_copy_bytes(pool, &text, (const char *)bytes.at, bytes.size) == MAPGEN_OK);
    return text;
}

/* The input is a state or a saved game, and then perhaps the name of a phase. One that does not
 * fit the small map is tried on the bare one, from memory. */
void fuzz_state(span input)
{
    span phase = input;
    span json = take_part(&phase);
    save("state.json", json);
    mg_pool pool = {0};
    bool has_name = phase.size > 0 && mg_is_utf8((const char *)phase.at, phase.size);
    const char *name = has_name ? as_text(&pool, phase) : NULL;
    mapgen_report *report = mapgen_report_new();
    mapgen_report *bare_report = mapgen_report_new();
    mapgen_state *state;
    if (judge(mapgen_state_open(small_map(), "state.json", name, &state, report), report) ||
        judge(mapgen_state_parse(bare_map(), as_text(&pool, json), name, &state, bare_report),
              bare_report)) {
        note_sound_input(input);
        mapgen_options *options = one_thread();
        draw_state(state, options, input, report);
        mapgen_options_free(options);
    }
    mapgen_state_free(state);
    mapgen_report_free(bare_report);
    mapgen_report_free(report);
    mg_pool_clear(&pool);
}

/* It lasts as long as the process. */
static const mapgen_state *busy_turn(void)
{
    static mapgen_state *state;
    if (!state) {
        mapgen_report *report = mapgen_report_new();
        const char *path = FUZZ_FOLDER "/seeds/state/turn.json";
        if (mapgen_state_open(small_map(), path, NULL, &state, report) != MAPGEN_OK) {
            broken("the seed is a sound state", report);
        }
        mapgen_report_free(report);
    }
    return state;
}

void fuzz_style(span input)
{
    save("style.json", input);
    mapgen_options *options = one_thread();
    REQUIRE(mapgen_options_set_style(options, "style.json") == MAPGEN_OK);
    mapgen_report *report = mapgen_report_new();
    if (pick(input, 5) == 0) {
        mapgen_batch *batch = mapgen_batch_new();
        judge(mapgen_write_backgrounds(small_map(), ".", options, batch, report), report);
        mapgen_batch_free(batch);
    } else {
        draw_state(busy_turn(), options, input, report);
    }
    if (mapgen_report_count(report, MAPGEN_ERROR) == 0) {
        note_sound_input(input);
    }
    mapgen_report_free(report);
    mapgen_options_free(options);
}

/* The caller owns the result. */
static mapgen_minimap *new_minimap(int yaw, mapgen_report *report)
{
    mapgen_minimap_settings settings = {
        .struct_size = sizeof settings, .size = MAPGEN_MINIMAP_MIN_SIZE, .yaw = yaw};
    mapgen_minimap *minimap;
    REQUIRE(mapgen_minimap_new(busy_turn(), &settings, &minimap, report) == MAPGEN_OK);
    return minimap;
}

/* Reading changes no minimap, so one serves for all inputs. */
static bool read_frames(const char *path, int player, mapgen_report *report)
{
    static mapgen_minimap *minimap;
    minimap = minimap ? minimap : new_minimap(0, report);
    mg_recording recording;
    mapgen_status status = mg_recording_open(&recording, minimap, path, player, report);
    for (bool more = true; more && status == MAPGEN_OK;) {
        status = mg_recording_next(&recording, &more);
    }
    mg_recording_close(&recording);
    return judge(status, report);
}

/* Playing is slow, so few of the recordings with faults are played. */
void fuzz_frames(span input)
{
    const char *path = "frames.jsonl";
    save(path, input);
    mapgen_report *report = mapgen_report_new();
    int player = pick(input, 3);
    bool is_sound = read_frames(path, player, report);
    if (is_sound) {
        note_sound_input(input);
    }
    if (is_sound || pick(input, 32) == 0) {
        mapgen_minimap *minimap = new_minimap(pick(input, 5) * 45, report);
        mapgen_batch *batch = mapgen_batch_new();
        judge(mapgen_write_replay(minimap, path, player, ".", NULL, batch, report), report);
        mapgen_batch_free(batch);
        mapgen_minimap_free(minimap);
    }
    mapgen_report_free(report);
}
