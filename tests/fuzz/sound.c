/* A fair sample of the inputs that the library took. libFuzzer keeps those that reach new code,
 * most of which are refused, so by itself it would seldom try the stages after a parser. */
#include "fuzz/fuzz.h"
#include "support/support.h"

#include <string.h>

enum {
    MOST_KEPT = 256,
    MOST_BYTES = 12000
};

static struct {
    uint8_t bytes[MOST_BYTES];
    size_t size;
} kept[MOST_KEPT];
static int seen;

void note_sound_input(span input)
{
    static uint64_t seed;
    if (input.size == 0 || input.size > MOST_BYTES) {
        return;
    }
    int place = seen < MOST_KEPT ? seen : random_below(&seed, seen + 1);
    seen++;
    if (place < MOST_KEPT) {
        memcpy(kept[place].bytes, input.at, input.size);
        kept[place].size = input.size;
    }
}

span any_sound_input(uint64_t *seed)
{
    int place = seen ? random_below(seed, mg_min(seen, MOST_KEPT)) : 0;
    return (span){kept[place].bytes, kept[place].size};
}
