#include "inspect/report/sheaf.h"

#include "base/batch.h"
#include "base/stream.h"

#include <string.h>

const char *const mg_severity_words[MAPGEN_ERROR + 1] = {"note", "warning", "error"};

typedef struct entry {
    const mapgen_finding *finding;
    int index;
    int leader; /* the index of the first finding of its bundle */
} entry;

static int rank_of(const mapgen_finding *finding)
{
    return finding->is_accepted ? -1 : (int)finding->severity;
}

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first;
    const entry *b = second;
    const int orders[] = {MG_COMPARE(rank_of(b->finding), rank_of(a->finding)),
                          MG_COMPARE(a->leader, b->leader),
                          MG_COMPARE(b->finding->weight, a->finding->weight)};
    for (int i = 0; i < MG_COUNT_OF(orders); i++) {
        if (orders[i]) {
            return orders[i];
        }
    }
    return MG_COMPARE(a->index, b->index);
}

/* There are few leaders, since codes are few. */
static mapgen_status find_leader(mg_sheaf *sheaf, mg_ints *leaders, entry *next)
{
    for (int i = leaders->count - 1; i >= 0; i--) {
        const mapgen_finding *leader = sheaf->report->findings.at[leaders->at[i]];
        if (rank_of(leader) == rank_of(next->finding) &&
            strcmp(leader->code, next->finding->code) == 0) {
            next->leader = leaders->at[i];
            return MAPGEN_OK;
        }
    }
    next->leader = next->index;
    return MG_PUSH(sheaf->pool, leaders, next->index);
}

static mapgen_status bundle_findings(mg_sheaf *sheaf)
{
    int count = sheaf->report->findings.count;
    entry *entries;
    const mapgen_finding **sorted;
    mg_ints leaders = {0};
    MG_TRY(MG_NEW(sheaf->pool, entries, count));
    MG_TRY(MG_NEW(sheaf->pool, sorted, count));
    for (int i = 0; i < count; i++) {
        entries[i] = (entry){.finding = sheaf->report->findings.at[i], .index = i};
        MG_TRY(find_leader(sheaf, &leaders, &entries[i]));
    }
    mg_sort(entries, count, sizeof *entries, compare_entries);
    for (int i = 0; i < count; i++) {
        sorted[i] = entries[i].finding;
        sheaf->accepted += sorted[i]->is_accepted;
        if (i == 0 || entries[i].leader != entries[i - 1].leader) {
            mg_bundle bundle = {&sorted[i], 0, mg_code_find(sorted[i]->code)};
            MG_TRY(MG_PUSH(sheaf->pool, &sheaf->bundles, bundle));
        }
        sheaf->bundles.at[sheaf->bundles.count - 1].count++;
    }
    return MAPGEN_OK;
}

mapgen_status mg_sheaf_gather(mg_pool *pool, mg_sheaf *sheaf, const mapgen_report *report,
                              const mapgen_map *map)
{
    *sheaf = (mg_sheaf){.pool = pool, .report = report, .map = map};
    MG_TRY(bundle_findings(sheaf));
    for (int i = 0; map && i < map->areas.count; i++) {
        if (map->areas.at[i].occupied_by != MG_NONE) {
            return mg_weigh_powers(pool, &sheaf->standings, map);
        }
    }
    return MAPGEN_OK;
}

bool mg_is_balance(const mg_bundle *bundle)
{
    return strcmp(bundle->findings[0]->code, "balance") == 0;
}

mapgen_status mg_sheaf_verdict(const mg_sheaf *sheaf, const char **verdict)
{
    int counts[MAPGEN_ERROR + 1] = {0};
    for (int i = 0; i < sheaf->bundles.count; i++) {
        const mg_bundle *bundle = &sheaf->bundles.at[i];
        if (!mg_is_balance(bundle) && !bundle->findings[0]->is_accepted) {
            counts[bundle->findings[0]->severity] += bundle->count;
        }
    }
    mg_text text = {0};
    for (int severity = MAPGEN_ERROR; severity >= MAPGEN_NOTE; severity--) {
        if (counts[severity] > 0) {
            MG_TRY(mg_append(sheaf->pool, &text, "%s%d %s%s", text.count ? ", " : "",
                             counts[severity], mg_severity_words[severity],
                             mg_plural(counts[severity])));
        }
    }
    if (text.count == 0) {
        MG_TRY(mg_append(sheaf->pool, &text, "no problems found"));
    }
    if (sheaf->accepted > 0) {
        MG_TRY(mg_append(sheaf->pool, &text, " (%zu accepted)", sheaf->accepted));
    }
    *verdict = text.at;
    return MAPGEN_OK;
}

static mapgen_status put_form(mg_sheaf *sheaf, mapgen_report_form form, mapgen_report *report)
{
    switch (form) {
    case MAPGEN_TEXT_REPORT:
    case MAPGEN_FULL_TEXT_REPORT:
        return mg_put_text_report(sheaf, form == MAPGEN_FULL_TEXT_REPORT);
    case MAPGEN_JSON_REPORT:
        mg_put_json_report(sheaf);
        return MAPGEN_OK;
    case MAPGEN_HTML_REPORT:
        return mg_put_html_report(sheaf, report);
    }
    return MG_FAIL(report, MAPGEN_BAD_CALL, "unknown-format", "%d is no form of report.", form);
}

static mapgen_status make_text(mg_pool *scratch, mapgen_report *report, const mapgen_map *map,
                               mapgen_report_form form, const char **text)
{
    mg_sheaf sheaf;
    mg_stream stream;
    MG_TRY(mg_sheaf_gather(scratch, &sheaf, report, map));
    MG_TRY(mg_stream_open(scratch, &stream));
    sheaf.out = stream.file;
    MG_TRY(mg_stream_close(&stream, put_form(&sheaf, form, report)));
    return mg_copy(&report->pool, text, stream.bytes.at);
}

mapgen_status mapgen_report_text(mapgen_report *report, const mapgen_map *map,
                                 mapgen_report_form form, const char **text)
{
    mg_pool scratch = {0};
    mapgen_status status = make_text(&scratch, report, map, form, text);
    mg_pool_clear(&scratch);
    return status;
}

mapgen_status mapgen_write_report(mapgen_report *report, const mapgen_map *map,
                                  mapgen_report_form form, const char *path, mapgen_batch *batch)
{
    const mg_draft *draft;
    const char *text;
    MG_TRY(mapgen_report_text(report, map, form, &text));
    MG_TRY(mg_batch_add(batch, path, &report->inputs, &draft, report));
    fputs(text, draft->file); /* the commit checks the file for errors */
    return mg_batch_end_call(batch, MAPGEN_OK);
}
