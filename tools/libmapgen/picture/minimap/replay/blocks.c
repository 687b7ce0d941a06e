#include "picture/minimap/replay/blocks.h"

#include "base/base64.h"
#include "base/stream.h"
#include "picture/draw/png_writer.h"

#include <string.h>
#include <xxhash.h>

enum {
    BLOCK_PIXELS = MG_BLOCK_SIDE * MG_BLOCK_SIDE
};

/* Packs the last `count` blocks. */
static mapgen_status close_sheet(mg_blocks *blocks, int count, mapgen_report *report)
{
    mg_stream png;
    MG_TRY(mg_stream_open(&blocks->pool, &png));
    mg_draft draft = {.path = "replay.html", .file = png.file};
    mapgen_status status =
        mg_png_write_pixels(&draft, blocks->sheet, MG_BLOCK_SIDE, count * MG_BLOCK_SIDE, report);
    MG_TRY(mg_stream_close(&png, status));
    mg_text text = {0};
    MG_TRY(mg_append_base64(&blocks->pool, &text, (const uint8_t *)png.bytes.at,
                            (size_t)png.bytes.count));
    mg_release(&blocks->pool, png.bytes.at);
    return MG_PUSH(&blocks->pool, &blocks->sheets, text.at);
}

static mapgen_status find_or_add(mg_blocks *blocks, const uint32_t *pixels, int *block,
                                 mapgen_report *report)
{
    uint64_t content = XXH3_64bits(pixels, BLOCK_PIXELS * sizeof *pixels);
    *block = mg_hash_get(&blocks->by_content, content);
    if (*block != MG_NONE) {
        return MAPGEN_OK;
    }
    if (blocks->count == MG_MOST_BLOCKS) {
        return MAPGEN_OVER_LIMIT;
    }
    *block = blocks->count++;
    memcpy(blocks->sheet + *block % MG_BLOCKS_IN_A_SHEET * BLOCK_PIXELS, pixels,
           BLOCK_PIXELS * sizeof *pixels);
    MG_TRY(mg_hash_put(&blocks->pool, &blocks->by_content, content, *block));
    bool is_full = blocks->count % MG_BLOCKS_IN_A_SHEET == 0;
    return is_full ? close_sheet(blocks, MG_BLOCKS_IN_A_SHEET, report) : MAPGEN_OK;
}

mapgen_status mg_blocks_begin(mg_blocks *blocks, int size, mapgen_report *report)
{
    static const uint32_t empty[BLOCK_PIXELS];
    *blocks = (mg_blocks){.size = size, .across = (size + MG_BLOCK_SIDE - 1) / MG_BLOCK_SIDE};
    for (int layer = 0; layer < MG_MINIMAP_LAYERS; layer++) {
        MG_TRY(MG_NEW(&blocks->pool, blocks->shown[layer], blocks->across * blocks->across));
    }
    MG_TRY(MG_NEW(&blocks->pool, blocks->sheet, MG_BLOCKS_IN_A_SHEET * BLOCK_PIXELS));
    int block;
    return find_or_add(blocks, empty, &block, report);
}

/* What lies past the layer's edge stays as it is in `cut`. */
static void cut_cell(uint32_t *cut, const mg_blocks *blocks, const uint32_t *pixels, int cell)
{
    int left = cell % blocks->across * MG_BLOCK_SIDE;
    int top = cell / blocks->across * MG_BLOCK_SIDE;
    size_t width = (size_t)mg_min(MG_BLOCK_SIDE, blocks->size - left);
    for (int row = 0; row < mg_min(MG_BLOCK_SIDE, blocks->size - top); row++) {
        memcpy(cut + row * MG_BLOCK_SIDE, pixels + (top + row) * blocks->size + left,
               width * sizeof *cut);
    }
}

mapgen_status mg_put_changes(mg_writer *json, mg_blocks *blocks, int layer, const uint32_t *pixels,
                             mapgen_report *report)
{
    mg_write_open(json, mg_minimap_layer_words[layer], '[');
    for (int cell = 0; cell < blocks->across * blocks->across; cell++) {
        uint32_t cut[BLOCK_PIXELS] = {0};
        int block;
        cut_cell(cut, blocks, pixels, cell);
        MG_TRY(find_or_add(blocks, cut, &block, report));
        if (block != blocks->shown[layer][cell]) {
            blocks->shown[layer][cell] = block;
            mg_write_whole(json, NULL, cell);
            mg_write_whole(json, NULL, block);
        }
    }
    mg_write_close(json, ']');
    return MAPGEN_OK;
}

mapgen_status mg_put_sheets(mg_writer *json, mg_blocks *blocks, mapgen_report *report)
{
    int unpacked = blocks->count % MG_BLOCKS_IN_A_SHEET;
    MG_TRY(unpacked ? close_sheet(blocks, unpacked, report) : MAPGEN_OK);
    mg_write_whole(json, "blockSide", MG_BLOCK_SIDE);
    mg_write_whole(json, "blocksInASheet", MG_BLOCKS_IN_A_SHEET);
    mg_write_open(json, "sheets", '[');
    for (int i = 0; i < blocks->sheets.count; i++) {
        json->breaks_line = true;
        mg_write_text(json, NULL, blocks->sheets.at[i]);
    }
    mg_write_close(json, ']');
    return MAPGEN_OK;
}
