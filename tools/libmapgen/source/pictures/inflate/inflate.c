#include "source/pictures/inflate/inflate.h"

#include "source/pictures/decoders.h"
#include "source/pictures/inflate/blocks.h"

#include <isa-l/igzip_lib.h>

enum {
    HISTORY = 1 << 15,  /* how far back a repeat may reach */
    STEP = 4 * MG_WORD, /* a repeat is written in whole steps, past its end */
    LONGEST_REPEAT = 258
};

_Static_assert(LONGEST_REPEAT + STEP <= MG_INFLATE_SLACK, "the last repeat must fit");

struct mg_inflater {
    mg_bits bits;
    mg_blocks blocks;
    uint8_t *window; /* the history, then the stretch, then what the last repeat adds to it */
    size_t taken, made;
    uint32_t adler;
};

static mapgen_status copy_stored(mg_inflater *state, size_t wanted)
{
    if (state->bits.next_bit >= state->bits.held_bits) {
        MG_TRY(mg_bits_fetch(&state->bits));
    }
    size_t size = mg_smaller(wanted - state->made, state->blocks.stored_left);
    size = mg_smaller(size, (state->bits.held_bits - state->bits.next_bit) / 8);
    memcpy(state->window + state->made, state->bits.packed + state->bits.next_bit / 8, size);
    state->made += size;
    state->bits.next_bit += 8 * size;
    state->blocks.stored_left -= (unsigned)size;
    return size > 0 ? MAPGEN_OK : mg_fail_cut_short(state->bits.input);
}

/* The pattern stays in a register, so no store waits for another. */
static inline void repeat_pattern(uint8_t *to, const uint8_t *end, unsigned period)
{
    static const uint8_t whole_periods[MG_WORD] = {0, 8, 8, 6, 8, 5, 6, 7};
    uint64_t pattern = mg_load_word(to - period) & ((UINT64_C(1) << 8 * period) - 1);
    for (unsigned filled = period; filled < MG_WORD; filled *= 2) {
        pattern |= pattern << 8 * filled;
    }
    pattern = htole64(pattern);
    size_t stride = whole_periods[period];
    do {
#pragma GCC unroll 4
        for (int i = 0; i < STEP / MG_WORD; i++, to += stride) {
            memcpy(to, &pattern, MG_WORD);
        }
    } while (to < end);
}

static inline void repeat_from_afar(uint8_t *to, const uint8_t *end, unsigned distance)
{
    do {
#pragma GCC unroll 4
        for (int i = 0; i < STEP / MG_WORD; i++, to += MG_WORD) {
            memcpy(to, to - distance, MG_WORD);
        }
    } while (to < end);
}

/* Lengths and distances come in groups of 2^group_bits symbols. From the third group on, each
 * group has one more bit after its symbol than the one before. */
static inline unsigned take_amount(mg_inflater *state, uint64_t *word, unsigned symbol,
                                   unsigned group_bits)
{
    unsigned group = symbol >> group_bits;
    unsigned extra_bits = group ? group - 1 : 0;
    unsigned least = (symbol - (extra_bits << group_bits)) << extra_bits;
    return least + mg_bits_take(&state->bits, word, extra_bits);
}

/* A length and a distance take at most 48 bits, so one word holds both. */
static inline bool take_repeat(mg_inflater *state, uint64_t word, unsigned symbol)
{
    if (symbol >= MG_LENGTH_SYMBOLS) {
        return false;
    }
    unsigned length = symbol == MG_LENGTH_SYMBOLS - 1
                          ? LONGEST_REPEAT
                          : 3 + take_amount(state, &word, symbol - MG_END_OF_BLOCK - 1, 2);
    symbol = mg_bits_take_symbol(&state->bits, &word, &state->blocks.codes->distances);
    if (symbol >= MG_DISTANCE_SYMBOLS) {
        return false;
    }
    unsigned distance = 1 + take_amount(state, &word, symbol, 1);
    if (distance > state->made) {
        return false;
    }
    uint8_t *to = state->window + state->made;
    state->made += length;
    if (distance < MG_WORD) {
        repeat_pattern(to, to + length, distance);
    } else {
        repeat_from_afar(to, to + length, distance);
    }
    return true;
}

static mapgen_status decode_symbols(mg_inflater *state, size_t wanted)
{
    const mg_huffman *code = &state->blocks.codes->lengths;
    while (state->made < wanted) {
        uint64_t word;
        MG_TRY(mg_bits_peek(&state->bits, &word));
        unsigned symbol = mg_bits_take_symbol(&state->bits, &word, code);
        if (symbol < MG_END_OF_BLOCK) {
            state->window[state->made++] = (uint8_t)symbol;
        } else if (symbol == MG_END_OF_BLOCK) {
            state->blocks.codes = NULL;
            break;
        } else if (!take_repeat(state, word, symbol)) {
            return mg_bits_fail(&state->bits);
        }
    }
    return MAPGEN_OK;
}

/* Stops early only at the end of the last block. */
static mapgen_status fill_window(mg_inflater *state, size_t wanted)
{
    while (state->made < wanted) {
        if (state->blocks.codes) {
            MG_TRY(decode_symbols(state, wanted));
        } else if (state->blocks.stored_left > 0) {
            MG_TRY(copy_stored(state, wanted));
        } else if (!state->blocks.is_last) {
            MG_TRY(mg_blocks_open_next(&state->blocks, &state->bits));
        } else {
            break;
        }
    }
    return MAPGEN_OK;
}

static void slide_window(mg_inflater *state)
{
    size_t forgotten = state->taken > HISTORY ? state->taken - HISTORY : 0;
    state->taken -= forgotten;
    state->made -= forgotten;
    memmove(state->window, state->window + forgotten, state->made);
}

static mapgen_status read_zlib_header(mg_inflater *state)
{
    enum {
        DEFLATE = 8,
        LARGEST_WINDOW = 7,
        HAS_DICTIONARY = 32
    };
    uint64_t word;
    MG_TRY(mg_bits_peek(&state->bits, &word));
    unsigned method = mg_bits_take(&state->bits, &word, 8);
    unsigned flags = mg_bits_take(&state->bits, &word, 8);
    bool is_sound = method % 16 == DEFLATE && method / 16 <= LARGEST_WINDOW &&
                    !(flags & HAS_DICTIONARY) && (method << 8 | flags) % 31 == 0;
    return is_sound ? MAPGEN_OK : mg_bits_fail(&state->bits);
}

mapgen_status mg_inflate_begin(mg_inflater **inflater, const mg_input *input, mg_packed_fn *source,
                               void *context, size_t longest_stretch)
{
    MG_TRY(MG_NEW(input->pool, *inflater, 1));
    mg_inflater *state = *inflater;
    state->bits.input = input;
    state->bits.source = source;
    state->bits.context = context;
    state->adler = 1;
    mg_blocks_begin(&state->blocks);
    MG_TRY(MG_NEW(input->pool, state->window, HISTORY + longest_stretch + MG_INFLATE_SLACK));
    return read_zlib_header(state);
}

mapgen_status mg_inflate_next(mg_inflater *inflater, size_t size, const uint8_t **stretch)
{
    slide_window(inflater);
    MG_TRY(fill_window(inflater, inflater->taken + size));
    if (inflater->made < inflater->taken + size || mg_bits_are_overrun(&inflater->bits)) {
        return mg_fail_cut_short(inflater->bits.input);
    }
    *stretch = inflater->window + inflater->taken;
    inflater->taken += size;
    inflater->adler = isal_adler32(inflater->adler, *stretch, size);
    return MAPGEN_OK;
}

mapgen_status mg_inflate_end(mg_inflater *inflater)
{
    uint64_t word;
    MG_TRY(fill_window(inflater, inflater->taken + 1));
    MG_TRY(mg_bits_peek_at_byte(&inflater->bits, &word));
    if (inflater->made > inflater->taken) {
        return mg_fail_damaged(inflater->bits.input, MG_SURPLUS_PIXELS);
    }
    if (inflater->bits.next_bit + 32 > inflater->bits.held_bits) {
        return mg_fail_cut_short(inflater->bits.input);
    }
    return __builtin_bswap32((uint32_t)word) == inflater->adler
               ? MAPGEN_OK
               : mg_fail_damaged(inflater->bits.input, MG_WRONG_CHECKSUM);
}
