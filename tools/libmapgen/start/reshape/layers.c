/* The faces' colours, and the layers that hold them. */
#include "derive/scan/layer.h"
#include "picture/draw/png_writer.h"
#include "source/text/find.h"
#include "start/colors.h"
#include "start/reshape/reshaping.h"

#include <string.h>

static const mg_design *design_of(const mg_reshaping *job)
{
    static const mg_design none = {0};
    return job->map->provenance ? &job->map->provenance->design : &none;
}

static mapgen_status reserve(mg_reshaping *job, mg_hash *taken, const mg_color *colors, int count)
{
    for (int i = 0; i < count; i++) {
        MG_TRY(mg_hash_put(&job->pool, taken, colors[i], 0));
    }
    return MAPGEN_OK;
}

/* An area keeps its colour if no other has it, and if 8 bits hold it. */
static mapgen_status keep_colors(mg_reshaping *job, mg_hash *taken)
{
    for (int i = 0; i < job->face_count; i++) {
        mg_new_face *face = &job->faces[i];
        if (face->kind != MG_NO_KIND && face->pixels > 0) {
            face->is_recolored = face->color != mg_color_narrow(face->color) ||
                                 mg_hash_get(taken, face->color) != MG_NONE;
            MG_TRY(reserve(job, taken, &face->color, 1));
        }
    }
    return MAPGEN_OK;
}

/* Scenery is black or white, unless map.json makes scenery of every colour that has no row. */
static void color_scenery(mg_reshaping *job, const mg_hash *taken)
{
    const mg_color usual[] = {MG_BLACK, MG_WHITE, MG_NO_COLOR};
    bool keeps_any = design_of(job)->unlisted == MG_UNLISTED_SCENERY;
    for (int i = job->map->areas.count; i <= job->new_scenery; i++) {
        mg_color *color = &job->faces[i].color;
        bool may_stay = *color == MG_WHITE || (keeps_any && *color == mg_color_narrow(*color));
        *color = may_stay ? *color : MG_BLACK;
        for (int k = 0; k < MG_COUNT_OF(usual) && mg_hash_get(taken, *color) != MG_NONE; k++) {
            *color = usual[k];
        }
    }
}

mapgen_status mg_color_faces(mg_reshaping *job)
{
    for (int i = 0; i < job->after.runs.count; i++) {
        const mg_run *run = &job->after.runs.at[i];
        if (run->label != MG_NONE) {
            job->faces[run->label].pixels += mg_run_length(run);
        }
    }
    const mg_design *design = design_of(job);
    mg_hash taken = {0};
    MG_TRY(keep_colors(job, &taken));
    MG_TRY(reserve(job, &taken, design->blank.at, design->blank.count));
    color_scenery(job, &taken);
    for (int i = 0; i < design->rows.count; i++) {
        MG_TRY(reserve(job, &taken, &design->rows.at[i].color, 1));
    }
    for (int i = 0; i < job->face_count; i++) {
        MG_TRY(reserve(job, &taken, &job->faces[i].color, 1));
    }
    uint64_t random = (uint64_t)job->face_count;
    for (int i = 0; i < job->face_count; i++) {
        mg_new_face *face = &job->faces[i];
        if (face->is_recolored) {
            face->color = mg_unused_color(&random, face->kind == MG_SEA, &taken);
            MG_TRY(reserve(job, &taken, &face->color, 1));
        }
    }
    return MAPGEN_OK;
}

static uint32_t pixel_of(const void *colors, int label)
{
    mg_color color = label == MG_NONE ? MG_NO_COLOR : ((const mg_color *)colors)[label];
    return color == MG_NO_COLOR ? 0 : 0xff000000U | mg_rgb_of_color(color);
}

mapgen_status mg_write_layer(mg_reshaping *job, const char *path, const mg_raster *raster,
                             const mg_color *colors)
{
    const mg_draft *draft;
    MG_TRY(mg_batch_add(job->batch, path, NULL, &draft, job->report));
    return mg_png_write_raster(draft, &(mg_painted_raster){raster, pixel_of, colors}, job->report);
}

static mapgen_status list_colors(mg_reshaping *job, mg_color **colors, mg_layer layer)
{
    MG_TRY(MG_NEW(&job->pool, *colors, job->face_count));
    for (int i = 0; i < job->face_count; i++) {
        (*colors)[i] = job->faces[i].layer == layer ? job->faces[i].color : MG_NO_COLOR;
    }
    return MAPGEN_OK;
}

mapgen_status mg_write_faces(mg_reshaping *job, const char *path, mg_layer layer)
{
    mg_color *colors;
    MG_TRY(list_colors(job, &colors, layer));
    return mg_write_layer(job, path, &job->after, colors);
}

/* The face of the sea layer that each of its paints still is, or MG_NONE. */
static mapgen_status match_paints(mg_reshaping *job, int **faces, const mg_scan *seas)
{
    MG_TRY(mg_new_indexes(&job->pool, faces, seas->paints.count));
    for (int i = 0; i < job->map->areas.count; i++) {
        const mg_new_face *face = &job->faces[i];
        int paint = mg_scan_find(seas, face->color);
        if (paint != MG_NONE && face->layer == MG_SEAS && face->pixels > 0) {
            (*faces)[paint] = i;
        }
    }
    return MAPGEN_OK;
}

/* A sea keeps the paint that lies hidden under the land. */
static mapgen_status write_seas(mg_reshaping *job, const mg_scan *seas, bool is_moved)
{
    int *face_of_paint;
    mg_raster layer;
    bool differs = is_moved;
    MG_TRY(match_paints(job, &face_of_paint, seas));
    MG_TRY(mg_raster_begin(&job->pool, &layer, job->after.width, job->after.height));
    for (mg_overlap at = mg_overlap_rasters(&job->after, &seas->raster); mg_overlap_next(&at);) {
        int face = at.a->label;
        int old = at.b->label == MG_NONE ? MG_NONE : face_of_paint[at.b->label];
        if (face != MG_NONE && job->faces[face].layer == MG_TILES) {
            face = job->faces[face].color == MG_NO_COLOR ? MG_NONE : old;
        }
        differs |= face != old || (old == MG_NONE && at.b->label != MG_NONE);
        MG_TRY(mg_raster_extend(&job->pool, &layer, at.end, face));
    }
    mg_color *colors;
    MG_TRY(list_colors(job, &colors, MG_SEAS));
    return differs ? mg_write_layer(job, job->paths[MG_SEAS], &layer, colors) : MAPGEN_OK;
}

/* Whether a tile has become sea or scenery, on which no mark may stay. */
static bool has_sunk(const mg_reshaping *job, int face)
{
    return mg_face_is_tile(job->map, face) && mg_is_replaced(job, face) &&
           mg_new_kind(job, job->faces[face].heir) != MG_TILE;
}

static bool has_any_sunk(const mg_reshaping *job)
{
    for (int i = 0; i < job->map->areas.count; i++) {
        if (has_sunk(job, i)) {
            return true;
        }
    }
    return false;
}

static mapgen_status copy_layer(mg_reshaping *job, mg_layer layer, const mg_scan *scan,
                                bool is_moved)
{
    bool is_marks = layer >= MG_CENTERS;
    if (scan->is_wide && !is_marks) {
        return mg_refuse_change(job,
                                "%s: has colours that differ only at 16 bits, and changed layers "
                                "have 8. Repaint it in 8-bit colours.",
                                scan->label);
    }
    mg_color *colors;
    MG_TRY(MG_NEW(&job->pool, colors, scan->paints.count));
    for (int i = 0; i < scan->paints.count; i++) {
        colors[i] = scan->paints.at[i].color;
    }
    mg_raster copy;
    bool differs = is_moved;
    MG_TRY(mg_raster_begin(&job->pool, &copy, job->before.width, job->before.height));
    for (mg_overlap at = mg_overlap_rasters(&job->before, &scan->raster); mg_overlap_next(&at);) {
        /* A hole in an opaque layer would make a mark of its background. */
        bool is_erased = is_marks && !scan->is_opaque && has_sunk(job, at.a->label);
        differs |= is_erased && at.b->label != MG_NONE;
        MG_TRY(mg_raster_extend(&job->pool, &copy, at.end, is_erased ? MG_NONE : at.b->label));
    }
    return differs ? mg_write_layer(job, job->paths[layer], &copy, colors) : MAPGEN_OK;
}

static mapgen_status write_scanned(mg_reshaping *job, mg_layer layer, const mg_scan *scan,
                                   bool is_moved)
{
    if (scan->raster.width != job->before.width || scan->raster.height != job->before.height) {
        return mg_refuse_change(job, "%s: has changed since the map was built. Build it again.",
                                scan->label);
    }
    return layer == MG_SEAS ? write_seas(job, scan, is_moved)
                            : copy_layer(job, layer, scan, is_moved);
}

/* A source must have tiles, so the layer is scanned in their place. */
static mapgen_status rewrite_layer(mg_reshaping *job, mg_layer layer, bool is_moved)
{
    mg_source source = {.layers[MG_TILES] = job->map->provenance->source.layers[layer],
                        .every_pixel_is_meant = true};
    mg_scan scans[MG_LAYER_COUNT] = {0};
    mapgen_status status = mg_scan_layers(scans, &source, 1, job->report);
    if (status == MAPGEN_OK) {
        status = write_scanned(job, layer, &scans[MG_TILES], is_moved);
    }
    mg_pool_clear(&scans[MG_TILES].pool);
    return status;
}

/* Only a plain PNG is replaced. Any other picture holds more than the layer can give back. */
static bool must_move(const mg_reshaping *job, mg_layer layer)
{
    const mg_design *design = design_of(job);
    const mg_picture *picture = &job->map->provenance->source.layers[layer];
    return picture->layer != MG_NONE || !mg_same_word(mg_path_extension(picture->path), ".png") ||
           (design->ink.count > 0 && layer <= MG_SEAS) ||
           (design->art && mg_same_file(design->files, design->art, picture->path));
}

static mapgen_status choose_new_path(mg_reshaping *job, mg_layer layer)
{
    const mg_design *design = design_of(job);
    const char *word = mg_layer_words[layer];
    char capitals[sizeof "PROVINCES"] = {0};
    for (size_t i = 0; i < strlen(word); i++) {
        capitals[i] = mg_upper(word[i]);
    }
    const char *name;
    MG_TRY(mg_format(&job->pool, &name, "%s.png", capitals));
    for (int number = 2;; number++) {
        bool is_taken;
        MG_TRY(mg_find_file(&job->pool, &job->paths[layer], &is_taken, design->files,
                            design->layers_folder, name, job->report));
        if (!is_taken) {
            return MAPGEN_OK;
        }
        MG_TRY(mg_format(&job->pool, &name, "%s-%d.png", capitals, number));
    }
}

mapgen_status mg_reshape_layers(mg_reshaping *job)
{
    const mg_picture *pictures = job->map->provenance->source.layers;
    bool erases_marks = has_any_sunk(job);
    for (mg_layer layer = 0; layer < MG_LAYER_COUNT; layer++) {
        job->paths[layer] = pictures[layer].path;
        bool is_moved = pictures[layer].path && must_move(job, layer);
        job->has_new_paths |= is_moved;
        MG_TRY(is_moved ? choose_new_path(job, layer) : MAPGEN_OK);
        bool may_differ = is_moved || layer == MG_SEAS || (layer >= MG_CENTERS && erases_marks);
        if (layer == MG_TILES) {
            MG_TRY(mg_write_faces(job, job->paths[layer], layer));
        } else if (pictures[layer].path && may_differ) {
            MG_TRY(rewrite_layer(job, layer, is_moved));
        }
    }
    return MAPGEN_OK;
}
