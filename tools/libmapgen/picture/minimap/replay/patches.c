#include "picture/minimap/replay/patches.h"

#include "base/base64.h"
#include "base/stream.h"

#include <string.h>
#include <xxhash.h>

enum {
    PATCH_PIXELS = MG_PATCH_SIDE * MG_PATCH_SIDE
};

/* Packs the last `count` patches. */
static mapgen_status close_sheet(mg_patches *patches, int count, mapgen_report *report)
{
    mg_stream png;
    MG_TRY(mg_stream_open(&patches->pool, &png));
    mg_draft draft = {.path = "replay.html", .file = png.file};
    mapgen_status status =
        mg_write_layer(&draft, patches->sheet, MG_PATCH_SIDE, count * MG_PATCH_SIDE, report);
    MG_TRY(mg_stream_close(&png, status));
    mg_text text = {0};
    MG_TRY(mg_append_base64(&patches->pool, &text, (const uint8_t *)png.bytes.at,
                            (size_t)png.bytes.count));
    mg_release(&patches->pool, png.bytes.at);
    return MG_PUSH(&patches->pool, &patches->sheets, text.at);
}

static mapgen_status find_or_add(mg_patches *patches, const uint32_t *pixels, int *patch,
                                 mapgen_report *report)
{
    uint64_t content = XXH3_64bits(pixels, PATCH_PIXELS * sizeof *pixels);
    *patch = mg_hash_get(&patches->by_content, content);
    if (*patch != MG_NONE) {
        return MAPGEN_OK;
    }
    if (patches->count == MG_MOST_PATCHES) {
        return MAPGEN_OVER_LIMIT;
    }
    *patch = patches->count++;
    memcpy(patches->sheet + *patch % MG_PATCHES_IN_A_SHEET * PATCH_PIXELS, pixels,
           PATCH_PIXELS * sizeof *pixels);
    MG_TRY(mg_hash_put(&patches->pool, &patches->by_content, content, *patch));
    bool is_full = patches->count % MG_PATCHES_IN_A_SHEET == 0;
    return is_full ? close_sheet(patches, MG_PATCHES_IN_A_SHEET, report) : MAPGEN_OK;
}

mapgen_status mg_patches_begin(mg_patches *patches, int size, mapgen_report *report)
{
    static const uint32_t empty[PATCH_PIXELS];
    *patches = (mg_patches){.size = size, .across = (size + MG_PATCH_SIDE - 1) / MG_PATCH_SIDE};
    for (int layer = 0; layer < MG_MINIMAP_LAYERS; layer++) {
        MG_TRY(MG_NEW(&patches->pool, patches->shown[layer], patches->across * patches->across));
    }
    MG_TRY(MG_NEW(&patches->pool, patches->sheet, MG_PATCHES_IN_A_SHEET * PATCH_PIXELS));
    int patch;
    return find_or_add(patches, empty, &patch, report);
}

/* What lies past the layer's edge stays as it is in `cut`. */
static void cut_cell(uint32_t *cut, const mg_patches *patches, const uint32_t *pixels, int cell)
{
    int left = cell % patches->across * MG_PATCH_SIDE;
    int top = cell / patches->across * MG_PATCH_SIDE;
    size_t width = (size_t)mg_min(MG_PATCH_SIDE, patches->size - left);
    for (int row = 0; row < mg_min(MG_PATCH_SIDE, patches->size - top); row++) {
        memcpy(cut + row * MG_PATCH_SIDE, pixels + (top + row) * patches->size + left,
               width * sizeof *cut);
    }
}

mapgen_status mg_put_changes(mg_writer *json, mg_patches *patches, int layer,
                             const uint32_t *pixels, mapgen_report *report)
{
    mg_write_open(json, mg_minimap_layer_words[layer], '[');
    for (int cell = 0; cell < patches->across * patches->across; cell++) {
        uint32_t cut[PATCH_PIXELS] = {0};
        int patch;
        cut_cell(cut, patches, pixels, cell);
        MG_TRY(find_or_add(patches, cut, &patch, report));
        if (patch != patches->shown[layer][cell]) {
            patches->shown[layer][cell] = patch;
            mg_write_whole(json, NULL, cell);
            mg_write_whole(json, NULL, patch);
        }
    }
    mg_write_close(json, ']');
    return MAPGEN_OK;
}

mapgen_status mg_put_sheets(mg_writer *json, mg_patches *patches, mapgen_report *report)
{
    int unpacked = patches->count % MG_PATCHES_IN_A_SHEET;
    MG_TRY(unpacked ? close_sheet(patches, unpacked, report) : MAPGEN_OK);
    mg_write_whole(json, "patchSide", MG_PATCH_SIDE);
    mg_write_whole(json, "patchesInASheet", MG_PATCHES_IN_A_SHEET);
    mg_write_open(json, "sheets", '[');
    for (int i = 0; i < patches->sheets.count; i++) {
        json->breaks_line = true;
        mg_write_text(json, NULL, patches->sheets.at[i]);
    }
    mg_write_close(json, ']');
    return MAPGEN_OK;
}
