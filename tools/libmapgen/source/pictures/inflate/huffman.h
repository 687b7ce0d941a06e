/* The prefix codes of a deflate stream (RFC 1951), whose bits are read from the lowest up. */
#ifndef MG_HUFFMAN_H
#define MG_HUFFMAN_H

#include <stdbool.h>
#include <stdint.h>

enum {
    MG_MOST_SYMBOLS = 288,
    MG_LONGEST_CODE = 15,
    MG_QUICK_BITS = 10,
    MG_NO_SYMBOL = MG_MOST_SYMBOLS /* for bits that start no code */
};

typedef struct mg_symbol {
    uint16_t value;
    uint16_t bits; /* that its code takes */
} mg_symbol;

typedef struct mg_huffman {
    mg_symbol quick[1 << MG_QUICK_BITS]; /* by the next bits; zeroed where the code is longer */
    uint16_t codes_of_length[MG_LONGEST_CODE + 1];
    uint16_t symbols[MG_MOST_SYMBOLS]; /* in the order of their codes */
} mg_huffman;

/* Takes the length of each symbol's code, or 0 for none. Fails if there is no room for them all. */
bool mg_huffman_make(mg_huffman *code, const uint8_t *lengths, int count);

mg_symbol mg_huffman_search(const mg_huffman *code, uint64_t bits);

static inline mg_symbol mg_huffman_decode(const mg_huffman *code, uint64_t bits)
{
    mg_symbol found = code->quick[bits % (1 << MG_QUICK_BITS)];
    return found.bits ? found : mg_huffman_search(code, bits);
}

#endif
