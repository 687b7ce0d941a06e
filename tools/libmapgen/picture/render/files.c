/* Pictures as files: of a state that is open, or straight from the files of a map and a state. */
#include "base/options.h"
#include "picture/render/renderer.h"

#include <string.h>
#include <unistd.h>

typedef struct errand {
    mg_request request;
    const char *path;
    mapgen_batch *batch;
    mapgen_report *report;
    int first_finding;
    mg_pool pool;
    mg_path_list inputs; /* which the picture may not replace */
    const mg_draft *draft;
} errand;

static mapgen_status start_errand(errand *work)
{
    static const char *const extensions[] = {
        [MAPGEN_PNG] = ".png", [MAPGEN_SVG] = ".svg", [MAPGEN_PDF] = ".pdf"};
    work->first_finding = work->report->findings.count;
    for (int i = 0; i < MG_COUNT_OF(extensions); i++) {
        if (mg_same_word(mg_path_extension(work->path), extensions[i])) {
            work->request.format = (mapgen_picture_format)i;
            return mg_check_request(&work->request, work->report);
        }
    }
    return MG_FAIL(work->report, MAPGEN_BAD_CALL, "unknown-format",
                   "%s: names no format of picture. End it in .png, .svg or .pdf.", work->path);
}

static mapgen_status end_errand(errand *work, mapgen_status status)
{
    mg_pool_clear(&work->inputs.pool);
    mg_pool_clear(&work->pool);
    return status;
}

static void add_inputs_of(errand *work, const mapgen_state *state)
{
    for (int i = 0; i < state->inputs.count; i++) {
        mg_path_list_add(&work->inputs, state->inputs.at[i]);
    }
}

static mapgen_status open_draft(errand *work)
{
    mg_path_list_add(&work->inputs, work->request.renderer->style.path);
    if (work->inputs.lacks_memory) {
        return MAPGEN_NO_MEMORY;
    }
    const mg_draft *draft;
    MG_TRY(mg_batch_add(work->batch, work->path, &work->inputs.paths, &draft, work->report));
    work->draft = draft;
    return MAPGEN_OK;
}

/* Leaves `work->draft` NULL on a miss. */
static mapgen_status copy_from_cache(errand *work, mg_key key)
{
    mg_bytes picture;
    MG_TRY(mg_find_cached_picture(&work->request.renderer->cache, key, &work->pool, &picture,
                                  work->report));
    if (picture.at) {
        MG_TRY(open_draft(work));
        fwrite(picture.at, 1, picture.size, work->draft->file);
    }
    return MAPGEN_OK;
}

static mapgen_status draw(errand *work, const mapgen_state *state)
{
    MG_TRY(open_draft(work));
    return mg_compose(&work->request, state, work->draft, work->report);
}

/* The picture went straight to its file, since it may be too large to hold. */
static void keep_draft(errand *work, mg_key key)
{
    const off_t largest = (off_t)64 << 20;
    FILE *file = work->draft->file;
    off_t size = key.is_valid && fflush(file) == 0 && !ferror(file) ? ftello(file) : 0;
    mg_bytes picture = {.size = (size_t)size};
    if (size > 0 && size <= largest && MG_NEW(&work->pool, picture.at, size) == MAPGEN_OK &&
        pread(fileno(file), picture.at, picture.size, 0) == size) {
        mg_cache_picture(&work->request.renderer->cache, key, picture, work->report,
                         work->first_finding);
    }
}

static mapgen_status write_state(errand *work, const mapgen_state *state)
{
    MG_TRY(start_errand(work));
    add_inputs_of(work, state);
    mg_key key = mg_key_of_state(&work->request, state);
    MG_TRY(copy_from_cache(work, key));
    if (!work->draft) {
        MG_TRY(draw(work, state));
        keep_draft(work, key);
    }
    return MAPGEN_OK;
}

mapgen_status mapgen_write_picture(mapgen_renderer *renderer, const mapgen_state *state,
                                   mapgen_view view, const char *path, mapgen_batch *batch,
                                   mapgen_report *report)
{
    errand work = {.request = {.renderer = renderer, .view = view},
                   .path = path,
                   .batch = batch,
                   .report = report};
    mapgen_status status = write_state(&work, state);
    return mg_batch_end_call(batch, end_errand(&work, status));
}

typedef struct sources {
    const char *map;
    const mapgen_options *options;
    const char *state, *phase;
} sources;

/* Lists the inputs anew. The key is not valid if the list may be short. */
static mg_key key_of_sources(errand *work, const sources *from)
{
    mapgen_report unheard = {0}; /* opening the map says it all again */
    work->inputs.paths.count = 0;
    bool is_listed = mapgen_list_inputs(from->map, from->options, mg_path_list_add, &work->inputs,
                                        &unheard) == MAPGEN_OK;
    mg_pool_clear(&unheard.pool);
    mg_path_list_add(&work->inputs, from->state);
    mg_path_list_add(&work->inputs, mg_options_expected(from->options));
    /* SQLite may hold a dataset's latest changes beside it. */
    const char *journal;
    is_listed = is_listed && mg_format(&work->pool, &journal, "%s-wal", from->map) == MAPGEN_OK;
    mg_path_list_add(&work->inputs, is_listed && mg_exists(mg_options_files(from->options), journal)
                                        ? journal
                                        : NULL);
    mg_path_list_add(&work->inputs, mg_options_config(from->options));
    if (!is_listed || work->inputs.lacks_memory) {
        return (mg_key){0};
    }
    return mg_key_of_files(&work->request, &work->inputs.paths, from->map, from->state,
                           from->phase);
}

/* Of what is found in the map, only errors concern a picture. */
static mapgen_status open_map(const errand *work, const sources *from, mapgen_map **map)
{
    mapgen_report found = {0};
    mapgen_status status = mapgen_open(from->map, from->options, map, &found);
    int kept = 0;
    for (int i = 0; i < found.findings.count; i++) {
        if (found.findings.at[i]->severity == MAPGEN_ERROR) {
            found.findings.at[kept++] = found.findings.at[i];
        }
    }
    found.findings.count = kept;
    MG_TRY(mg_report_absorb(work->report, &found));
    bool helps_mending = *map && work->request.renderer->labels != MAPGEN_NO_LABELS;
    return status == MAPGEN_MAP_ERRORS && helps_mending ? MAPGEN_OK : status;
}

static mapgen_status open_and_draw(errand *work, const sources *from)
{
    mapgen_map *map = NULL;
    mapgen_state *state = NULL;
    mapgen_status status = open_map(work, from, &map);
    if (status == MAPGEN_OK) {
        status = mapgen_state_open(map, from->state, from->phase, &state, work->report);
    }
    if (status == MAPGEN_OK) {
        mg_announce(from->options, "drawing");
        add_inputs_of(work, state);
        status = draw(work, state);
    }
    mapgen_state_free(state);
    mapgen_map_free(map);
    return status;
}

static mapgen_status write_sources(errand *work, const sources *from)
{
    MG_TRY(start_errand(work));
    mg_key key = key_of_sources(work, from);
    MG_TRY(copy_from_cache(work, key));
    if (!work->draft) {
        MG_TRY(open_and_draw(work, from));
        /* A file that was saved meanwhile would leave the picture under the wrong key. */
        if (key.is_valid && mg_same_key(key, key_of_sources(work, from))) {
            keep_draft(work, key);
        }
    }
    return MAPGEN_OK;
}

mapgen_status mapgen_render_files(mapgen_renderer *renderer, const char *source,
                                  const mapgen_options *options, const char *state,
                                  const char *phase, mapgen_view view, const char *path,
                                  mapgen_batch *batch, mapgen_report *report)
{
    errand work = {.request = {.renderer = renderer, .view = view},
                   .path = path,
                   .batch = batch,
                   .report = report};
    mapgen_status status = write_sources(&work, &(sources){source, options, state, phase});
    return mg_batch_end_call(batch, end_errand(&work, status));
}
