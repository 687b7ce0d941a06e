/* A cached picture brings back the findings that came with it, so that a hit says what a miss did.
 *
 * An entry is a count of findings; for each, a record and its texts; and then the picture. Only the
 * build that wrote it can have its key, so numbers are in the machine's own form. */
#include "base/stream.h"
#include "picture/render/renderer.h"

#include <string.h>

typedef struct record {
    int32_t severity, has_place, x, y, area_count, is_accepted;
    double weight;
} record;

/* A flag for whether it is there, and then its bytes with their NUL. */
static void put_text(FILE *entry, const char *text)
{
    fputc(text != NULL, entry);
    fputs(text ? text : "", entry);
    fputc('\0', entry);
}

static void put_finding(FILE *entry, const mapgen_finding *finding)
{
    record head = {(int32_t)finding->severity,   finding->has_place,   finding->x,     finding->y,
                   (int32_t)finding->area_count, finding->is_accepted, finding->weight};
    fwrite(&head, sizeof head, 1, entry);
    put_text(entry, finding->code);
    put_text(entry, finding->message);
    put_text(entry, finding->subject);
    put_text(entry, finding->layer);
    for (size_t i = 0; i < finding->area_count; i++) {
        put_text(entry, finding->areas[i]);
    }
}

void mg_cache_picture(mg_cache *cache, mg_key key, mg_bytes picture, const mapgen_report *report,
                      int first_finding)
{
    mg_pool scratch = {0};
    mg_stream entry;
    if (key.is_valid && mg_stream_open(&scratch, &entry) == MAPGEN_OK) {
        int32_t count = report->findings.count - first_finding;
        fwrite(&count, sizeof count, 1, entry.file);
        for (int i = first_finding; i < report->findings.count; i++) {
            put_finding(entry.file, report->findings.at[i]);
        }
        fwrite(picture.at, 1, picture.size, entry.file);
        if (mg_stream_close(&entry, MAPGEN_OK) == MAPGEN_OK) {
            mg_cache_put(cache, key, entry.bytes.at, (size_t)entry.bytes.count);
        }
    }
    mg_pool_clear(&scratch);
}

/* Each takes from the front of `rest`, which a NUL follows. MAPGEN_BAD_INPUT if it is too short. */
static mapgen_status take_bytes(mg_bytes *rest, void *into, size_t size)
{
    if (size > rest->size) {
        return MAPGEN_BAD_INPUT;
    }
    if (into) {
        memcpy(into, rest->at, size);
    }
    *rest = (mg_bytes){rest->at + size, rest->size - size};
    return MAPGEN_OK;
}

static mapgen_status take_text(mg_pool *pool, mg_bytes *rest, const char **text)
{
    char is_there;
    MG_TRY(take_bytes(rest, &is_there, 1));
    MG_TRY(mg_copy(pool, text, is_there ? rest->at : NULL));
    return take_bytes(rest, NULL, strlen(rest->at) + 1);
}

static mapgen_status take_finding(mg_bytes *rest, mapgen_report *report)
{
    record head;
    MG_TRY(take_bytes(rest, &head, sizeof head));
    if (head.severity < 0 || head.severity > MAPGEN_ERROR || (size_t)head.area_count > rest->size) {
        return MAPGEN_BAD_INPUT;
    }
    const char **areas;
    MG_TRY(MG_NEW(&report->pool, areas, head.area_count));
    mapgen_finding finding = {.severity = (mapgen_severity)head.severity,
                              .areas = areas,
                              .area_count = (size_t)head.area_count,
                              .has_place = head.has_place,
                              .x = head.x,
                              .y = head.y,
                              .weight = head.weight,
                              .is_accepted = head.is_accepted};
    MG_TRY(take_text(&report->pool, rest, &finding.code));
    MG_TRY(take_text(&report->pool, rest, &finding.message));
    MG_TRY(take_text(&report->pool, rest, &finding.subject));
    MG_TRY(take_text(&report->pool, rest, &finding.layer));
    for (int i = 0; i < head.area_count; i++) {
        MG_TRY(take_text(&report->pool, rest, &areas[i]));
    }
    return finding.code && finding.message ? mg_report(report, &finding, "%s", finding.message)
                                           : MAPGEN_BAD_INPUT;
}

static mapgen_status take_findings(mg_bytes *rest, mapgen_report *report)
{
    int32_t count;
    MG_TRY(take_bytes(rest, &count, sizeof count));
    for (int i = 0; i < count; i++) {
        MG_TRY(take_finding(rest, report));
    }
    return MAPGEN_OK;
}

mapgen_status mg_find_cached_picture(mg_cache *cache, mg_key key, mg_pool *pool, mg_bytes *picture,
                                     mapgen_report *report)
{
    mapgen_report said = {0};
    if (mg_cache_get(cache, key, pool, picture) && take_findings(picture, &said) == MAPGEN_OK) {
        return mg_report_absorb(report, &said);
    }
    *picture = (mg_bytes){0};
    mg_pool_clear(&said.pool);
    return MAPGEN_OK;
}
