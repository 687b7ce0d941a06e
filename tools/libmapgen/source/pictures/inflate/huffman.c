/* Codes count upwards, the shorter first, and those of one length in the order of their symbols. */
#include "source/pictures/inflate/huffman.h"

#include <string.h>

static bool sort_symbols(mg_huffman *code, const uint8_t *lengths, int count)
{
    memset(code->codes_of_length, 0, sizeof code->codes_of_length);
    for (int symbol = 0; symbol < count; symbol++) {
        code->codes_of_length[lengths[symbol]]++;
    }
    int next_place[MG_LONGEST_CODE + 1];
    int unused = 1;
    for (int length = 1, placed = 0; length <= MG_LONGEST_CODE; length++) {
        next_place[length] = placed;
        placed += code->codes_of_length[length];
        unused = 2 * unused - code->codes_of_length[length];
        if (unused < 0) {
            return false;
        }
    }
    for (int symbol = 0; symbol < count; symbol++) {
        if (lengths[symbol] > 0) {
            code->symbols[next_place[lengths[symbol]]++] = (uint16_t)symbol;
        }
    }
    return true;
}

static unsigned mirrored(unsigned number, int bits)
{
    unsigned mirror = 0;
    for (int i = 0; i < bits; i++) {
        mirror = mirror << 1 | (number >> i & 1);
    }
    return mirror;
}

bool mg_huffman_make(mg_huffman *code, const uint8_t *lengths, int count)
{
    if (!sort_symbols(code, lengths, count)) {
        return false;
    }
    const uint16_t *symbol = code->symbols;
    unsigned number = 0;
    code->quick[0] = (mg_symbol){0};
    for (int length = 1; length <= MG_QUICK_BITS; length++, number *= 2) {
        /* To the shorter codes, the new bit makes no difference. */
        size_t half = (size_t)1 << (length - 1);
        memcpy(code->quick + half, code->quick, half * sizeof *code->quick);
        for (int i = 0; i < code->codes_of_length[length]; i++) {
            code->quick[mirrored(number++, length)] = (mg_symbol){*symbol++, (uint16_t)length};
        }
    }
    return true;
}

mg_symbol mg_huffman_search(const mg_huffman *code, uint64_t bits)
{
    const uint16_t *symbols = code->symbols;
    unsigned rank = 0; /* among the codes of this length */
    for (int length = 1; length <= MG_LONGEST_CODE; length++, bits >>= 1) {
        rank = 2 * rank + (bits & 1);
        unsigned count = code->codes_of_length[length];
        if (rank < count) {
            return (mg_symbol){symbols[rank], (uint16_t)length};
        }
        rank -= count;
        symbols += count;
    }
    return (mg_symbol){MG_NO_SYMBOL, MG_LONGEST_CODE};
}
