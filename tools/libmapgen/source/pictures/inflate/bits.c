#include "source/pictures/inflate/bits.h"

mapgen_status mg_bits_fail(const mg_bits *from)
{
    return mg_bits_are_overrun(from) ? mg_fail_cut_short(from->input)
                                     : mg_fail_damaged(from->input, MG_CORRUPT_PIXELS);
}

mapgen_status mg_bits_fetch(mg_bits *from)
{
    if (mg_bits_are_overrun(from)) {
        return mg_fail_cut_short(from->input);
    }
    size_t used = from->next_bit / 8;
    size_t kept = from->held_bits / 8 - used;
    size_t added;
    memmove(from->packed, from->packed + used, kept);
    MG_TRY(from->source(from->context, from->packed + kept, MG_PACKED_BYTES - kept, &added));
    memset(from->packed + kept + added, 0, MG_WORD);
    from->held_bits = 8 * (kept + added);
    from->next_bit %= 8;
    return MAPGEN_OK;
}
