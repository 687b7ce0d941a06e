#include "picture/draw/press.h"

#include "base/jobs.h"
#include "picture/draw/png_writer.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MOST_PAINTERS = 8,    /* each needs room for four bands */
    BANDS_IN_A_ROUND = 32 /* how many are held, compressed, before they are written */
};

typedef struct picture {
    mg_png_writer writer;
    mg_png_strip strips[BANDS_IN_A_ROUND];
} picture;

/* What one thread draws with. */
typedef struct painter {
    uint32_t *ground, *finished;
    mg_png_packer *packer;
    mg_pool strips;
} painter;

typedef struct press {
    const mg_print_run *run;
    mg_pool pool;
    picture pictures[MG_MOST_PICTURES];
    painter painters[MOST_PAINTERS];
    int painter_count;
    atomic_int next_band;
    int end_of_round;
} press;

static mapgen_status draw_band(press *work, painter *tools, int index)
{
    mg_band band = {.index = index,
                    .width = work->run->width,
                    .rows = mg_min(work->run->height - index * MG_BAND_ROWS, MG_BAND_ROWS),
                    .pixels = tools->ground};
    MG_TRY(work->run->draw_ground(work->run->context, &band));
    size_t size = (size_t)band.width * (size_t)band.rows * sizeof *band.pixels;
    for (int i = 0; i < work->run->count; i++) {
        picture *each = &work->pictures[i];
        bool ground_is_needed_again = i + 1 < work->run->count;
        band.pixels =
            ground_is_needed_again ? memcpy(tools->finished, tools->ground, size) : tools->ground;
        MG_TRY(work->run->draw_picture(work->run->context, &band, i));
        MG_TRY(mg_png_pack(&tools->strips, &each->strips[index % BANDS_IN_A_ROUND], tools->packer,
                           band.pixels, band.rows));
    }
    return MAPGEN_OK;
}

/* Cairo may crash, or drop points without a word, if memory runs out while it draws. So a band is
 * begun only with far more to spare than it needs. The pages are never touched. */
static mapgen_status check_room(void)
{
    const size_t spare = (size_t)16 << 20;
    void *room = mmap(NULL, spare, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return room != MAP_FAILED && munmap(room, spare) == 0 ? MAPGEN_OK : MAPGEN_NO_MEMORY;
}

static mapgen_status run_painter(void *context, int index, mapgen_report *report)
{
    (void)report;
    press *work = context;
    for (int band = work->next_band++; band < work->end_of_round; band = work->next_band++) {
        MG_TRY(check_room());
        MG_TRY(draw_band(work, &work->painters[index], band));
    }
    return MAPGEN_OK;
}

static void discard_strips(press *work)
{
    for (int i = 0; i < work->painter_count; i++) {
        mg_pool_clear(&work->painters[i].strips);
    }
}

static mapgen_status draw_round(press *work, int first_band, mapgen_report *report)
{
    int count = mg_min(mg_band_count(work->run->height) - first_band, BANDS_IN_A_ROUND);
    work->next_band = first_band;
    work->end_of_round = first_band + count;
    MG_TRY(mg_run_jobs(work->painter_count, work->painter_count, run_painter, work, report));
    for (int i = 0; i < work->run->count; i++) {
        picture *each = &work->pictures[i];
        for (int band = 0; band < count; band++) {
            MG_TRY(mg_png_append(&each->writer, &each->strips[band], report));
        }
    }
    discard_strips(work);
    return MAPGEN_OK;
}

static mapgen_status equip_painters(press *work, int threads)
{
    int width = work->run->width;
    work->painter_count = mg_min(mg_min(threads, MOST_PAINTERS), mg_band_count(work->run->height));
    for (int i = 0; i < work->painter_count; i++) {
        painter *tools = &work->painters[i];
        MG_TRY(MG_NEW(&work->pool, tools->ground, width * MG_BAND_ROWS));
        MG_TRY(MG_NEW(&work->pool, tools->finished, width * MG_BAND_ROWS));
        MG_TRY(mg_png_packer_new(&work->pool, &tools->packer, width, MG_BAND_ROWS));
    }
    return MAPGEN_OK;
}

static mapgen_status draw_pictures(press *work, int threads, mapgen_report *report)
{
    const mg_print_run *run = work->run;
    for (int i = 0; i < run->count; i++) {
        MG_TRY(mg_png_begin(&work->pictures[i].writer, run->drafts[i], run->width, run->height,
                            report));
    }
    MG_TRY(equip_painters(work, threads));
    for (int band = 0; band < mg_band_count(work->run->height); band += BANDS_IN_A_ROUND) {
        MG_TRY(draw_round(work, band, report));
    }
    for (int i = 0; i < work->run->count; i++) {
        MG_TRY(mg_png_end(&work->pictures[i].writer, report));
    }
    return MAPGEN_OK;
}

mapgen_status mg_print(const mg_print_run *run, int threads, mapgen_report *report)
{
    press work = {.run = run};
    mapgen_status status = draw_pictures(&work, threads, report);
    discard_strips(&work);
    mg_pool_clear(&work.pool);
    return status;
}
