#include "read/pictures/inflate.h"

#include "read/pictures/decoders.h"
#include "read/pictures/huffman.h"

#include <endian.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

enum {
    PACKED_BYTES = 1 << 16,
    WORD = 8,          /* any bit starts a word with 57 more, and a repeat takes at most 48 */
    HISTORY = 1 << 15, /* how far back a repeat may reach */
    STEP = 4 * WORD,   /* a repeat is written in whole steps, past its end */
    LONGEST_REPEAT = 258,
    END_OF_BLOCK = 256,
    LENGTH_SYMBOLS = 286, /* with the literals and the end */
    DISTANCE_SYMBOLS = 30
};

_Static_assert(LONGEST_REPEAT + STEP <= MG_INFLATE_SLACK, "the last repeat must fit");

typedef struct codes {
    mg_huffman lengths, distances;
} codes;

struct mg_inflater {
    const mg_input *input;
    mg_packed_fn *source;
    void *context;

    uint8_t packed[PACKED_BYTES + WORD]; /* zeros follow what is held */
    size_t held_bits, next_bit;

    const codes *block_codes; /* NULL outside a block of codes */
    unsigned stored_left;     /* of a block of plain bytes */
    bool is_last_block;
    codes fixed, dynamic;

    uint8_t *window; /* the history, then the stretch, then what the last repeat adds to it */
    size_t taken, made;
    uint32_t adler;
};

/* ---- Bits ---- */

static mapgen_status fail_corrupt(const mg_inflater *state)
{
    return state->next_bit > state->held_bits ? mg_fail_cut_short(state->input)
                                              : mg_fail_damaged(state->input, MG_CORRUPT_PIXELS);
}

static mapgen_status fetch_more(mg_inflater *state)
{
    if (state->next_bit > state->held_bits) {
        return mg_fail_cut_short(state->input);
    }
    size_t used = state->next_bit / 8;
    size_t kept = state->held_bits / 8 - used;
    size_t added;
    memmove(state->packed, state->packed + used, kept);
    MG_TRY(state->source(state->context, state->packed + kept, PACKED_BYTES - kept, &added));
    memset(state->packed + kept + added, 0, WORD);
    state->held_bits = 8 * (kept + added);
    state->next_bit %= 8;
    return MAPGEN_OK;
}

static uint64_t load_word(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return le64toh(word);
}

/* Gives the coming bits without using them up. Past the end they are zeros, until the next call. */
static inline mapgen_status peek(mg_inflater *state, uint64_t *bits)
{
    if (state->next_bit + 8 * WORD > state->held_bits) {
        MG_TRY(fetch_more(state));
    }
    *bits = load_word(state->packed + state->next_bit / 8) >> state->next_bit % 8;
    return MAPGEN_OK;
}

static inline unsigned take_number(mg_inflater *state, uint64_t *bits, unsigned count)
{
    unsigned number = (unsigned)*bits & ((1U << count) - 1);
    *bits >>= count;
    state->next_bit += count;
    return number;
}

static inline unsigned take_symbol(mg_inflater *state, uint64_t *bits, const mg_huffman *code)
{
    mg_symbol symbol = mg_huffman_decode(code, *bits);
    take_number(state, bits, symbol.bits);
    return symbol.value;
}

static mapgen_status peek_at_next_byte(mg_inflater *state, uint64_t *bits)
{
    state->next_bit = (state->next_bit + 7) / 8 * 8;
    return peek(state, bits);
}

/* ---- The headers of blocks ---- */

static void make_fixed_codes(codes *fixed)
{
    uint8_t lengths[MG_MOST_SYMBOLS];
    memset(lengths, 8, sizeof lengths);
    memset(lengths + 144, 9, END_OF_BLOCK - 144);
    memset(lengths + END_OF_BLOCK, 7, 280 - END_OF_BLOCK);
    mg_huffman_make(&fixed->lengths, lengths, MG_MOST_SYMBOLS);
    memset(lengths, 5, DISTANCE_SYMBOLS);
    mg_huffman_make(&fixed->distances, lengths, DISTANCE_SYMBOLS);
}

/* The lengths of a block's codes are themselves in a code. */
static mapgen_status read_header_code(mg_inflater *state, unsigned count, mg_huffman *code)
{
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[sizeof order] = {0};
    uint64_t bits;
    MG_TRY(peek(state, &bits));
    for (unsigned i = 0; i < count; i++) {
        lengths[order[i]] = (uint8_t)take_number(state, &bits, 3);
    }
    return mg_huffman_make(code, lengths, sizeof order) ? MAPGEN_OK : fail_corrupt(state);
}

static mapgen_status read_code_lengths(mg_inflater *state, const mg_huffman *code, uint8_t *lengths,
                                       unsigned count)
{
    enum {
        AS_BEFORE = 16,
        FEW_ZEROS,
        MANY_ZEROS
    };
    for (unsigned i = 0, times; i < count; i += times) {
        uint64_t bits;
        MG_TRY(peek(state, &bits));
        unsigned length = take_symbol(state, &bits, code);
        times = 1;
        if (length == AS_BEFORE && i > 0) {
            times = 3 + take_number(state, &bits, 2);
            length = lengths[i - 1];
        } else if (length == FEW_ZEROS) {
            times = 3 + take_number(state, &bits, 3);
            length = 0;
        } else if (length == MANY_ZEROS) {
            times = 11 + take_number(state, &bits, 7);
            length = 0;
        }
        if (length > MG_LONGEST_CODE || times > count - i) {
            return fail_corrupt(state);
        }
        memset(lengths + i, (int)length, times);
    }
    return MAPGEN_OK;
}

static mapgen_status read_dynamic_codes(mg_inflater *state, uint64_t bits)
{
    unsigned length_count = END_OF_BLOCK + 1 + take_number(state, &bits, 5);
    unsigned distance_count = 1 + take_number(state, &bits, 5);
    unsigned header_count = 4 + take_number(state, &bits, 4);
    if (length_count > LENGTH_SYMBOLS || distance_count > DISTANCE_SYMBOLS) {
        return fail_corrupt(state);
    }
    mg_huffman header_code;
    uint8_t lengths[LENGTH_SYMBOLS + DISTANCE_SYMBOLS];
    MG_TRY(read_header_code(state, header_count, &header_code));
    MG_TRY(read_code_lengths(state, &header_code, lengths, length_count + distance_count));
    bool is_sound =
        mg_huffman_make(&state->dynamic.lengths, lengths, (int)length_count) &&
        mg_huffman_make(&state->dynamic.distances, lengths + length_count, (int)distance_count);
    return is_sound ? MAPGEN_OK : fail_corrupt(state);
}

static mapgen_status open_block(mg_inflater *state)
{
    enum {
        STORED,
        FIXED,
        DYNAMIC
    };
    uint64_t bits;
    MG_TRY(peek(state, &bits));
    state->is_last_block = take_number(state, &bits, 1);
    switch (take_number(state, &bits, 2)) {
    case STORED:
        MG_TRY(peek_at_next_byte(state, &bits));
        state->stored_left = take_number(state, &bits, 16);
        unsigned complement = take_number(state, &bits, 16);
        return state->stored_left + complement == UINT16_MAX ? MAPGEN_OK : fail_corrupt(state);
    case FIXED:
        state->block_codes = &state->fixed;
        return MAPGEN_OK;
    case DYNAMIC:
        state->block_codes = &state->dynamic;
        return read_dynamic_codes(state, bits);
    default:
        return fail_corrupt(state);
    }
}

/* ---- The contents of blocks ---- */

static mapgen_status copy_stored(mg_inflater *state, size_t wanted)
{
    if (state->next_bit >= state->held_bits) {
        MG_TRY(fetch_more(state));
    }
    size_t size = mg_smaller(wanted - state->made, state->stored_left);
    size = mg_smaller(size, (state->held_bits - state->next_bit) / 8);
    memcpy(state->window + state->made, state->packed + state->next_bit / 8, size);
    state->made += size;
    state->next_bit += 8 * size;
    state->stored_left -= (unsigned)size;
    return size > 0 ? MAPGEN_OK : mg_fail_cut_short(state->input);
}

/* The pattern stays in a register, so no store waits for another. */
static inline void repeat_pattern(uint8_t *to, const uint8_t *end, unsigned period)
{
    static const uint8_t whole_periods[WORD] = {0, 8, 8, 6, 8, 5, 6, 7};
    uint64_t pattern = load_word(to - period) & ((UINT64_C(1) << 8 * period) - 1);
    for (unsigned filled = period; filled < WORD; filled *= 2) {
        pattern |= pattern << 8 * filled;
    }
    pattern = htole64(pattern);
    size_t stride = whole_periods[period];
    do {
#pragma GCC unroll 4
        for (int i = 0; i < STEP / WORD; i++, to += stride) {
            memcpy(to, &pattern, WORD);
        }
    } while (to < end);
}

static inline void repeat_from_afar(uint8_t *to, const uint8_t *end, unsigned distance)
{
    do {
#pragma GCC unroll 4
        for (int i = 0; i < STEP / WORD; i++, to += WORD) {
            memcpy(to, to - distance, WORD);
        }
    } while (to < end);
}

/* Lengths and distances come in groups of 2^group_bits symbols. From the third group on, each
 * group has one more bit after its symbol than the one before. */
static inline unsigned take_amount(mg_inflater *state, uint64_t *bits, unsigned symbol,
                                   unsigned group_bits)
{
    unsigned group = symbol >> group_bits;
    unsigned extra_bits = group ? group - 1 : 0;
    unsigned least = (symbol - (extra_bits << group_bits)) << extra_bits;
    return least + take_number(state, bits, extra_bits);
}

static inline bool take_repeat(mg_inflater *state, uint64_t bits, unsigned symbol)
{
    if (symbol >= LENGTH_SYMBOLS) {
        return false;
    }
    unsigned length = symbol == LENGTH_SYMBOLS - 1
                          ? LONGEST_REPEAT
                          : 3 + take_amount(state, &bits, symbol - END_OF_BLOCK - 1, 2);
    symbol = take_symbol(state, &bits, &state->block_codes->distances);
    if (symbol >= DISTANCE_SYMBOLS) {
        return false;
    }
    unsigned distance = 1 + take_amount(state, &bits, symbol, 1);
    if (distance > state->made) {
        return false;
    }
    uint8_t *to = state->window + state->made;
    state->made += length;
    if (distance < WORD) {
        repeat_pattern(to, to + length, distance);
    } else {
        repeat_from_afar(to, to + length, distance);
    }
    return true;
}

static mapgen_status decode_symbols(mg_inflater *state, size_t wanted)
{
    const mg_huffman *code = &state->block_codes->lengths;
    while (state->made < wanted) {
        uint64_t bits;
        MG_TRY(peek(state, &bits));
        unsigned symbol = take_symbol(state, &bits, code);
        if (symbol < END_OF_BLOCK) {
            state->window[state->made++] = (uint8_t)symbol;
        } else if (symbol == END_OF_BLOCK) {
            state->block_codes = NULL;
            break;
        } else if (!take_repeat(state, bits, symbol)) {
            return fail_corrupt(state);
        }
    }
    return MAPGEN_OK;
}

/* Stops early only at the end of the last block. */
static mapgen_status fill_window(mg_inflater *state, size_t wanted)
{
    while (state->made < wanted) {
        if (state->block_codes) {
            MG_TRY(decode_symbols(state, wanted));
        } else if (state->stored_left > 0) {
            MG_TRY(copy_stored(state, wanted));
        } else if (!state->is_last_block) {
            MG_TRY(open_block(state));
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

/* ---- The stream ---- */

static mapgen_status read_zlib_header(mg_inflater *state)
{
    enum {
        DEFLATE = 8,
        LARGEST_WINDOW = 7,
        HAS_DICTIONARY = 32
    };
    uint64_t bits;
    MG_TRY(peek(state, &bits));
    unsigned method = take_number(state, &bits, 8);
    unsigned flags = take_number(state, &bits, 8);
    bool is_sound = method % 16 == DEFLATE && method / 16 <= LARGEST_WINDOW &&
                    !(flags & HAS_DICTIONARY) && (method << 8 | flags) % 31 == 0;
    return is_sound ? MAPGEN_OK : fail_corrupt(state);
}

mapgen_status mg_inflate_begin(mg_inflater **inflater, const mg_input *input, mg_packed_fn *source,
                               void *context, size_t longest_stretch)
{
    MG_TRY(MG_NEW(input->pool, *inflater, 1));
    mg_inflater *state = *inflater;
    state->input = input;
    state->source = source;
    state->context = context;
    state->adler = 1;
    make_fixed_codes(&state->fixed);
    MG_TRY(MG_NEW(input->pool, state->window, HISTORY + longest_stretch + MG_INFLATE_SLACK));
    return read_zlib_header(state);
}

mapgen_status mg_inflate_next(mg_inflater *inflater, size_t size, const uint8_t **stretch)
{
    slide_window(inflater);
    MG_TRY(fill_window(inflater, inflater->taken + size));
    if (inflater->made < inflater->taken + size || inflater->next_bit > inflater->held_bits) {
        return mg_fail_cut_short(inflater->input);
    }
    *stretch = inflater->window + inflater->taken;
    inflater->taken += size;
    inflater->adler = isal_adler32(inflater->adler, *stretch, size);
    return MAPGEN_OK;
}

mapgen_status mg_inflate_end(mg_inflater *inflater)
{
    uint64_t bits;
    MG_TRY(fill_window(inflater, inflater->taken + 1));
    MG_TRY(peek_at_next_byte(inflater, &bits));
    if (inflater->made > inflater->taken) {
        return mg_fail_damaged(inflater->input, MG_SURPLUS_PIXELS);
    }
    if (inflater->next_bit + 32 > inflater->held_bits) {
        return mg_fail_cut_short(inflater->input);
    }
    return __builtin_bswap32((uint32_t)bits) == inflater->adler
               ? MAPGEN_OK
               : mg_fail_damaged(inflater->input, MG_WRONG_CHECKSUM);
}
