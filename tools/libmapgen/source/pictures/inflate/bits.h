/* Reading a deflate stream's bits: peek at a word of them, then take from it. */
#ifndef MG_BITS_H
#define MG_BITS_H

#include "source/pictures/inflate/huffman.h"
#include "source/pictures/inflate/inflate.h"

#include <endian.h>
#include <string.h>

enum {
    MG_PACKED_BYTES = 1 << 16,
    MG_WORD = sizeof(uint64_t)
};

typedef struct mg_bits {
    const mg_input *input; /* for its report */
    mg_packed_fn *source;
    void *context;
    size_t held_bits, next_bit;
    uint8_t packed[MG_PACKED_BYTES + MG_WORD]; /* zeros follow what is held */
} mg_bits;

/* Reports bits that make no sense, and gives the status to return. */
mapgen_status mg_bits_fail(const mg_bits *from);
mapgen_status mg_bits_fetch(mg_bits *from);

static inline bool mg_bits_are_overrun(const mg_bits *from)
{
    return from->next_bit > from->held_bits;
}

static inline uint64_t mg_load_word(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return le64toh(word);
}

/* Gives at least 57 bits, without using them up. Past the end they are zeros, and if those are
 * taken, the next call fails. */
static inline mapgen_status mg_bits_peek(mg_bits *from, uint64_t *word)
{
    if (from->next_bit + 8 * MG_WORD > from->held_bits) {
        MG_TRY(mg_bits_fetch(from));
    }
    *word = mg_load_word(from->packed + from->next_bit / 8) >> from->next_bit % 8;
    return MAPGEN_OK;
}

static inline unsigned mg_bits_take(mg_bits *from, uint64_t *word, unsigned count)
{
    unsigned number = (unsigned)*word & ((1U << count) - 1);
    *word >>= count;
    from->next_bit += count;
    return number;
}

static inline unsigned mg_bits_take_symbol(mg_bits *from, uint64_t *word, const mg_huffman *code)
{
    mg_symbol symbol = mg_huffman_decode(code, *word);
    mg_bits_take(from, word, symbol.bits);
    return symbol.value;
}

static inline mapgen_status mg_bits_peek_at_byte(mg_bits *from, uint64_t *word)
{
    from->next_bit = (from->next_bit + 7) / 8 * 8;
    return mg_bits_peek(from, word);
}

#endif
