/* The fast PNG reader's inflater, with zlib as its oracle. */
#include "support/formats.h"

#include "source/pictures/inflate/inflate.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    MOST_BYTES = 300000
};

static uint8_t plain[MOST_BYTES], packed[2 * MOST_BYTES], unpacked[MOST_BYTES];

/* Noise in which some bytes are so rare that their codes are long, and repeats of every reach. */
static void make_plain(uint64_t *seed, int size)
{
    int noise_in_eight = random_below(seed, 9);
    for (int at = 0; at < size;) {
        bool is_noise = at == 0 || random_below(seed, 8) < noise_in_eight;
        int end = mg_min(size, at + 1 + random_below(seed, 1 << random_below(seed, 11)));
        int reach = mg_min(mg_max(at, 1), 1 << random_below(seed, 17));
        int distance = reach - random_below(seed, reach);
        for (; at < end; at++) {
            int rarity = random_below(seed, 1 + random_below(seed, 9));
            plain[at] = is_noise ? (uint8_t)random_below(seed, 1 << rarity) : plain[at - distance];
        }
    }
}

/* Changes zlib's manner as it goes, which gives every kind of block, empty ones too. */
static size_t pack(uint64_t *seed, int size)
{
    z_stream stream = {.next_in = plain, .next_out = packed, .avail_out = sizeof packed};
    assert_int_equal(deflateInit(&stream, Z_DEFAULT_COMPRESSION), Z_OK);
    for (int left = size; left > 0;) {
        int part = 1 + random_below(seed, left);
        int strategy = random_below(seed, 2) ? Z_DEFAULT_STRATEGY : random_below(seed, Z_FIXED + 1);
        assert_int_equal(deflateParams(&stream, random_below(seed, 7), strategy), Z_OK);
        stream.avail_in = (uInt)part;
        assert_int_equal(deflate(&stream, random_below(seed, Z_FULL_FLUSH + 1)), Z_OK);
        left -= part;
    }
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    assert_int_equal(deflateEnd(&stream), Z_OK);
    return stream.total_out;
}

typedef struct source {
    const uint8_t *next;
    size_t left;
} source;

static mapgen_status give_packed(void *context, uint8_t *buffer, size_t room, size_t *size)
{
    source *from = context;
    *size = mg_smaller(room, from->left);
    memcpy(buffer, from->next, *size);
    from->next += *size;
    from->left -= *size;
    return MAPGEN_OK;
}

static mapgen_status unpack_in_stretches(const mg_input *input, source from, int size, int stretch)
{
    mg_inflater *inflater;
    MG_TRY(mg_inflate_begin(&inflater, input, give_packed, &from, (size_t)stretch));
    for (int done = 0; done < size; done += stretch) {
        size_t part = (size_t)mg_min(stretch, size - done);
        const uint8_t *bytes;
        MG_TRY(mg_inflate_next(inflater, part, &bytes));
        memcpy(unpacked + done, bytes, part);
    }
    return mg_inflate_end(inflater);
}

/* Gives the complaint, or "" if the stream unpacks to just `size` bytes. */
static const char *unpack(size_t packed_size, int size, int stretch)
{
    mg_pool pool = {0};
    mg_input input = {.label = "stream", .pool = &pool, .report = mapgen_report_new()};
    mapgen_status status =
        unpack_in_stretches(&input, (source){packed, packed_size}, size, stretch);
    const mapgen_finding *finding = mapgen_report_get(input.report, 0);
    assert_int_equal(status, finding ? MAPGEN_BAD_INPUT : MAPGEN_OK);
    const char *complaint = finding ? text_of("%s", finding->message) : "";
    mapgen_report_free(input.report);
    mg_pool_clear(&pool);
    return complaint;
}

static void whatever_zlib_packs_is_unpacked(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 150; i++) {
        int size = 1 + random_below(&seed, i % 3 ? 2000 : MOST_BYTES);
        int stretch = size / 500 + 1 + random_below(&seed, 1 << random_below(&seed, 19));
        make_plain(&seed, size);
        assert_string_equal(unpack(pack(&seed, size), size, stretch), "");
        assert_memory_equal(unpacked, plain, (size_t)size);
    }
}

static void a_stream_of_the_wrong_length_is_refused(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 20; i++) {
        int size = 2 + random_below(&seed, 600);
        make_plain(&seed, size);
        size_t packed_size = pack(&seed, size);
        assert_contains(unpack(packed_size, size - 1, 50), "more pixels");
        assert_contains(unpack(packed_size, size + 1, 50), "truncated");
        for (size_t kept = 0; kept < packed_size; kept++) {
            assert_string_not_equal(unpack(kept, size, 50), "");
        }
    }
}

/* zlib also refuses a code that has room to spare, which does no harm. */
static void a_changed_bit_is_refused_or_harmless(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int i = 0; i < 12; i++) {
        int size = 1 + random_below(&seed, 1000);
        make_plain(&seed, size);
        size_t packed_size = pack(&seed, size);
        for (size_t bit = 0; bit < 8 * packed_size; bit++) {
            packed[bit / 8] ^= (uint8_t)(1 << bit % 8);
            uLongf oracle_size = sizeof unpacked;
            bool is_sound = uncompress(unpacked, &oracle_size, packed, packed_size) == Z_OK;
            if (*unpack(packed_size, size, size)) {
                assert_false(is_sound);
            } else if (!is_sound) {
                assert_memory_equal(unpacked, plain, (size_t)size);
            }
            packed[bit / 8] ^= (uint8_t)(1 << bit % 8);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(whatever_zlib_packs_is_unpacked),
        TEST(a_stream_of_the_wrong_length_is_refused),
        TEST(a_changed_bit_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
