/* The report as lines of text: the short form, and the full one. */
#include "inspect/report/sheaf.h"

#include <limits.h>
#include <string.h>

enum {
    WORST_FEW = 3,
    MOST_WITHOUT_PLACES = 20, /* which are brief, and have no worst */
    MOST_NOT_SUMMED_UP = 4,
    MOST_ERRORS_OF_A_CODE = 100
};

typedef struct lister {
    mg_sheaf *sheaf;
    bool is_full;
    mg_strings lines;
} lister;

static mapgen_status add_line(lister *state, const mapgen_finding *finding, const char *words)
{
    const char *line;
    MG_TRY(mg_format(state->sheaf->pool, &line, "%s: %s [%s]",
                     finding->is_accepted ? "accepted" : mg_severity_words[finding->severity],
                     words, finding->code));
    return MG_PUSH(state->sheaf->pool, &state->lines, line);
}

/* The "FILE, line N" that a message begins with, less the file if `before` has the same. */
static mapgen_status name_origin(mg_pool *pool, mg_text *text, const char *message,
                                 const char *before)
{
    const char *end = strstr(message, ": ");
    end = end ? end : message + strlen(message);
    const char *line = strstr(message, ", line ");
    if (line && line < end && strncmp(message, before, (size_t)(line - message) + 1) == 0) {
        message = line + strlen(", ");
    }
    return mg_append(pool, text, "%.*s", (int)(end - message), message);
}

static mapgen_status name_briefly(mg_pool *pool, mg_text *text, const mg_bundle *bundle, int index)
{
    const mapgen_finding *finding = bundle->findings[index];
    if (finding->subject || finding->area_count) {
        MG_TRY(
            mg_append(pool, text, "%s", finding->subject ? finding->subject : finding->areas[0]));
    } else if (finding->has_place) {
        MG_TRY(mg_append(pool, text, "one"));
    } else {
        return name_origin(pool, text, finding->message,
                           index ? bundle->findings[index - 1]->message : "");
    }
    return finding->has_place ? mg_append(pool, text, " at %d,%d", finding->x, finding->y)
                              : MAPGEN_OK;
}

/* Such as "a; b; c; and 3 more.", from the finding `first` on. */
static mapgen_status name_some(mg_pool *pool, mg_text *text, const mg_bundle *bundle, int first)
{
    int most = bundle->findings[0]->has_place ? WORST_FEW : MOST_WITHOUT_PLACES;
    int end = mg_min(bundle->count, first + most);
    for (int i = first; i < end; i++) {
        MG_TRY(name_briefly(pool, text, bundle, i));
        MG_TRY(mg_append(pool, text, "%s", i + 1 < bundle->count ? "; " : "."));
    }
    return end < bundle->count ? mg_append(pool, text, "and %d more.", bundle->count - end)
                               : MAPGEN_OK;
}

/* Where the code has no words for many findings, the worst speaks for the rest. */
static mapgen_status sum_up(lister *state, const mg_bundle *bundle)
{
    mg_pool *pool = state->sheaf->pool;
    const mapgen_finding *worst = bundle->findings[0];
    mg_text text = {0};
    if (bundle->about->many) {
        MG_TRY(mg_append(pool, &text, "%d %s: ", bundle->count, bundle->about->many));
        MG_TRY(name_some(pool, &text, bundle, 0));
        MG_TRY(mg_append(pool, &text, " %s", bundle->about->remedy));
    } else {
        MG_TRY(mg_append(pool, &text, "%s There are %d others like it: ", worst->message,
                         bundle->count - 1));
        MG_TRY(name_some(pool, &text, bundle, 1));
    }
    return add_line(state, worst, text.at);
}

static mapgen_status list_bundle(lister *state, const mg_bundle *bundle)
{
    const mapgen_finding *worst = bundle->findings[0];
    bool is_listed = state->is_full || bundle->about->is_itemised;
    if (!is_listed && worst->severity != MAPGEN_ERROR && bundle->count > MOST_NOT_SUMMED_UP) {
        return sum_up(state, bundle);
    }
    int shown = mg_min(bundle->count, is_listed ? INT_MAX : MOST_ERRORS_OF_A_CODE);
    for (int i = 0; i < shown; i++) {
        MG_TRY(add_line(state, bundle->findings[i], bundle->findings[i]->message));
    }
    if (shown == bundle->count) {
        return MAPGEN_OK;
    }
    const char *rest;
    MG_TRY(
        mg_format(state->sheaf->pool, &rest, "and %d more of this kind.", bundle->count - shown));
    return add_line(state, worst, rest);
}

/* The worst come last, where the eye is. */
static mapgen_status list_findings(lister *state, mapgen_severity least)
{
    const mg_sheaf *sheaf = state->sheaf;
    for (int severity = (int)least; severity <= MAPGEN_ERROR; severity++) {
        for (int i = 0; i < sheaf->bundles.count; i++) {
            const mg_bundle *bundle = &sheaf->bundles.at[i];
            const mapgen_finding *worst = bundle->findings[0];
            if ((int)worst->severity == severity && !mg_is_balance(bundle) &&
                (state->is_full || !worst->is_accepted)) {
                MG_TRY(list_bundle(state, bundle));
            }
        }
    }
    return MAPGEN_OK;
}

mapgen_status mapgen_report_digest(const mapgen_report *report, mapgen_severity least,
                                   mapgen_line_fn *each, void *context)
{
    mg_pool pool = {0};
    mg_sheaf sheaf;
    lister state = {.sheaf = &sheaf};
    mapgen_status status = mg_sheaf_gather(&pool, &sheaf, report, NULL);
    if (status == MAPGEN_OK) {
        status = list_findings(&state, least);
    }
    for (int i = 0; i < state.lines.count; i++) {
        each(context, state.lines.at[i]);
    }
    mg_pool_clear(&pool);
    return status;
}

/* Names come last, since no width would suit them all. */
static void put_standing(mg_sheaf *sheaf, int power)
{
    const mg_power *powers = sheaf->map->powers.at;
    const mg_standing *standing = &sheaf->standings[power];
    fprintf(sheaf->out, "%9d%7d%11d%10d  ", standing->centers, standing->armies + standing->navies,
            standing->in_one.count, standing->in_one.count + standing->in_two.count);
    mg_write_visible(sheaf->out, mg_power_title(&powers[power]));
    for (int i = 0; i < standing->rivals.count; i++) {
        fputs(i ? ", " : ", next to ", sheaf->out);
        mg_write_visible(sheaf->out, mg_power_title(&powers[standing->rivals.at[i]]));
    }
    fputs("\n", sheaf->out);
}

static void put_balance(mg_sheaf *sheaf)
{
    fputs("Balance at the start, with the neutral centers that each power reaches:\n"
          "  centers  units  in 1 move  within 2  power\n",
          sheaf->out);
    for (int power = 0; power < sheaf->map->powers.count; power++) {
        put_standing(sheaf, power);
    }
    fputs("\n", sheaf->out);
}

mapgen_status mg_put_text_report(mg_sheaf *sheaf, bool is_full)
{
    lister state = {.sheaf = sheaf, .is_full = is_full};
    if (sheaf->standings) {
        put_balance(sheaf);
    }
    MG_TRY(list_findings(&state, MAPGEN_NOTE));
    for (int i = 0; i < state.lines.count; i++) {
        mg_write_visible(sheaf->out, state.lines.at[i]);
        fputs("\n", sheaf->out);
    }
    const char *verdict;
    MG_TRY(mg_sheaf_verdict(sheaf, &verdict));
    mg_write_visible(sheaf->out, sheaf->map ? sheaf->map->name : "No map could be made");
    fprintf(sheaf->out, ": %s.\n", verdict);
    return MAPGEN_OK;
}
