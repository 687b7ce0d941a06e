#include "source/pictures/inflate/blocks.h"

void mg_blocks_begin(mg_blocks *blocks)
{
    uint8_t lengths[MG_MOST_SYMBOLS]; /* as the standard fixes them */
    memset(lengths, 8, sizeof lengths);
    memset(lengths + 144, 9, MG_END_OF_BLOCK - 144);
    memset(lengths + MG_END_OF_BLOCK, 7, 280 - MG_END_OF_BLOCK);
    mg_huffman_make(&blocks->fixed.lengths, lengths, MG_MOST_SYMBOLS);
    memset(lengths, 5, MG_DISTANCE_SYMBOLS);
    mg_huffman_make(&blocks->fixed.distances, lengths, MG_DISTANCE_SYMBOLS);
}

/* The lengths of a block's codes are themselves in a code. */
static mapgen_status read_header_code(mg_bits *from, unsigned count, mg_huffman *code)
{
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[sizeof order] = {0};
    uint64_t word;
    MG_TRY(mg_bits_peek(from, &word));
    for (unsigned i = 0; i < count; i++) {
        lengths[order[i]] = (uint8_t)mg_bits_take(from, &word, 3);
    }
    return mg_huffman_make(code, lengths, sizeof order) ? MAPGEN_OK : mg_bits_fail(from);
}

static mapgen_status read_code_lengths(mg_bits *from, const mg_huffman *code, uint8_t *lengths,
                                       unsigned count)
{
    enum {
        AS_BEFORE = 16,
        FEW_ZEROS,
        MANY_ZEROS
    };
    for (unsigned i = 0, times; i < count; i += times) {
        uint64_t word;
        MG_TRY(mg_bits_peek(from, &word));
        unsigned length = mg_bits_take_symbol(from, &word, code);
        times = 1;
        if (length == AS_BEFORE && i > 0) {
            times = 3 + mg_bits_take(from, &word, 2);
            length = lengths[i - 1];
        } else if (length == FEW_ZEROS) {
            times = 3 + mg_bits_take(from, &word, 3);
            length = 0;
        } else if (length == MANY_ZEROS) {
            times = 11 + mg_bits_take(from, &word, 7);
            length = 0;
        }
        if (length > MG_LONGEST_CODE || times > count - i) {
            return mg_bits_fail(from);
        }
        memset(lengths + i, (int)length, times);
    }
    return MAPGEN_OK;
}

static mapgen_status read_dynamic_codes(mg_bits *from, uint64_t word, mg_block_codes *codes)
{
    unsigned length_count = MG_END_OF_BLOCK + 1 + mg_bits_take(from, &word, 5);
    unsigned distance_count = 1 + mg_bits_take(from, &word, 5);
    unsigned header_count = 4 + mg_bits_take(from, &word, 4);
    if (length_count > MG_LENGTH_SYMBOLS || distance_count > MG_DISTANCE_SYMBOLS) {
        return mg_bits_fail(from);
    }
    mg_huffman header_code;
    uint8_t lengths[MG_LENGTH_SYMBOLS + MG_DISTANCE_SYMBOLS];
    MG_TRY(read_header_code(from, header_count, &header_code));
    MG_TRY(read_code_lengths(from, &header_code, lengths, length_count + distance_count));
    bool is_sound = mg_huffman_make(&codes->lengths, lengths, (int)length_count) &&
                    mg_huffman_make(&codes->distances, lengths + length_count, (int)distance_count);
    return is_sound ? MAPGEN_OK : mg_bits_fail(from);
}

mapgen_status mg_blocks_open_next(mg_blocks *blocks, mg_bits *from)
{
    enum {
        STORED,
        FIXED,
        DYNAMIC
    };
    uint64_t word;
    MG_TRY(mg_bits_peek(from, &word));
    blocks->is_last = mg_bits_take(from, &word, 1);
    switch (mg_bits_take(from, &word, 2)) {
    case STORED:
        MG_TRY(mg_bits_peek_at_byte(from, &word));
        blocks->stored_left = mg_bits_take(from, &word, 16);
        unsigned complement = mg_bits_take(from, &word, 16);
        return blocks->stored_left + complement == UINT16_MAX ? MAPGEN_OK : mg_bits_fail(from);
    case FIXED:
        blocks->codes = &blocks->fixed;
        return MAPGEN_OK;
    case DYNAMIC:
        blocks->codes = &blocks->dynamic;
        return read_dynamic_codes(from, word, &blocks->dynamic);
    default:
        return mg_bits_fail(from);
    }
}
