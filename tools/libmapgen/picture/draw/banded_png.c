#include "picture/draw/banded_png.h"

#include "base/jobs.h"
#include "picture/draw/png_writer.h"

#include <stdatomic.h>
#include <string.h>

enum {
    MOST_WORKERS = 8,     /* each needs room for four bands */
    BANDS_IN_A_ROUND = 32 /* how many are held, compressed, before they are written */
};

typedef struct picture {
    mg_png_writer writer;
    mg_png_strip strips[BANDS_IN_A_ROUND];
} picture;

/* What one thread draws with. */
typedef struct worker {
    uint32_t *base, *finished;
    mg_png_packer *packer;
    mg_pool strips;
} worker;

typedef struct band_job {
    const mg_png_set *set;
    mg_pool pool;
    picture pictures[MG_MOST_PICTURES];
    worker workers[MOST_WORKERS];
    int worker_count;
    atomic_int next_band;
    int end_of_round;
} band_job;

static mapgen_status draw_band(band_job *work, worker *own, int index)
{
    mg_band band = {.index = index,
                    .width = work->set->width,
                    .rows = mg_min(work->set->height - index * MG_BAND_ROWS, MG_BAND_ROWS),
                    .pixels = own->base};
    MG_TRY(work->set->draw_base(work->set->context, &band));
    size_t size = (size_t)band.width * (size_t)band.rows * sizeof *band.pixels;
    for (int i = 0; i < work->set->count; i++) {
        picture *each = &work->pictures[i];
        bool base_is_needed_again = i + 1 < work->set->count;
        band.pixels = base_is_needed_again ? memcpy(own->finished, own->base, size) : own->base;
        MG_TRY(work->set->draw_picture(work->set->context, &band, i));
        MG_TRY(mg_png_pack(&own->strips, &each->strips[index % BANDS_IN_A_ROUND], own->packer,
                           band.pixels, band.rows));
    }
    return MAPGEN_OK;
}

/* Cairo may crash, or silently drop points, if memory runs out while it draws. So a band is begun
 * only with far more to spare than it needs. The pages are never touched. */
static mapgen_status check_room(void)
{
    const size_t spare = (size_t)16 << 20;
    return mg_os_has_memory(spare) ? MAPGEN_OK : MAPGEN_NO_MEMORY;
}

static mapgen_status run_worker(void *context, int index, mapgen_report *report)
{
    (void)report;
    band_job *work = context;
    for (int band = work->next_band++; band < work->end_of_round; band = work->next_band++) {
        MG_TRY(check_room());
        MG_TRY(draw_band(work, &work->workers[index], band));
    }
    return MAPGEN_OK;
}

static void discard_strips(band_job *work)
{
    for (int i = 0; i < work->worker_count; i++) {
        mg_pool_clear(&work->workers[i].strips);
    }
}

static mapgen_status draw_round(band_job *work, int first_band, mapgen_report *report)
{
    int count = mg_min(mg_band_count(work->set->height) - first_band, BANDS_IN_A_ROUND);
    work->next_band = first_band;
    work->end_of_round = first_band + count;
    MG_TRY(mg_run_jobs(work->worker_count, work->worker_count, run_worker, work, report));
    for (int i = 0; i < work->set->count; i++) {
        picture *each = &work->pictures[i];
        for (int band = 0; band < count; band++) {
            MG_TRY(mg_png_append(&each->writer, &each->strips[band], report));
        }
    }
    discard_strips(work);
    return MAPGEN_OK;
}

static mapgen_status prepare_workers(band_job *work, int threads)
{
    int width = work->set->width;
    work->worker_count = mg_min(mg_min(threads, MOST_WORKERS), mg_band_count(work->set->height));
    for (int i = 0; i < work->worker_count; i++) {
        worker *own = &work->workers[i];
        MG_TRY(MG_NEW(&work->pool, own->base, width * MG_BAND_ROWS));
        MG_TRY(MG_NEW(&work->pool, own->finished, width * MG_BAND_ROWS));
        MG_TRY(mg_png_packer_new(&work->pool, &own->packer, width, MG_BAND_ROWS));
    }
    return MAPGEN_OK;
}

static mapgen_status draw_pictures(band_job *work, int threads, mapgen_report *report)
{
    const mg_png_set *set = work->set;
    for (int i = 0; i < set->count; i++) {
        MG_TRY(mg_png_begin(&work->pictures[i].writer, set->drafts[i], set->width, set->height,
                            report));
    }
    MG_TRY(prepare_workers(work, threads));
    for (int band = 0; band < mg_band_count(work->set->height); band += BANDS_IN_A_ROUND) {
        MG_TRY(draw_round(work, band, report));
    }
    for (int i = 0; i < work->set->count; i++) {
        MG_TRY(mg_png_end(&work->pictures[i].writer, report));
    }
    return MAPGEN_OK;
}

mapgen_status mg_write_banded_pngs(const mg_png_set *set, int threads, mapgen_report *report)
{
    band_job work = {.set = set};
    mapgen_status status = draw_pictures(&work, threads, report);
    discard_strips(&work);
    mg_pool_clear(&work.pool);
    return status;
}
