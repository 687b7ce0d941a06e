#include "inspect/diff/changes.h"

#include "base/write.h"

#include <stdlib.h>
#include <string.h>

const char *const mg_action_words[MG_ACTION_COUNT] = {"added", "removed", "reshaped", "changed"};

mapgen_status mg_add_change(mapgen_diff *diff, mg_change *change, const char *format, ...)
{
    const char *details;
    va_list arguments;
    va_start(arguments, format);
    mapgen_status status = mg_vformat(&diff->pool, &details, format, arguments);
    va_end(arguments);
    MG_TRY(status);
    MG_TRY(mg_format(&diff->pool, &change->message, "%s %s%s%s%s", mg_action_words[change->action],
                     change->subject, change->title ? " " : "", change->title ? change->title : "",
                     details));
    mg_release(&diff->pool, (char *)details);
    change->title = NULL;
    diff->counts[change->action]++;
    return MG_PUSH(&diff->pool, &diff->changes, *change);
}

/* Text is quoted, so that a name "none" is no empty cell. */
static mapgen_status word_value(mg_pool *pool, const char **words, mg_value value)
{
    switch (value.type) {
    case MG_TEXT_VALUE:
        return mg_format(pool, words, "\"%s\"", value.text);
    case MG_NUMBER_VALUE:
        return mg_copy(pool, words, mg_decimal_format(value.number, 3).text);
    case MG_FLAG_VALUE:
        *words = value.number != 0 ? "yes" : "no";
        return MAPGEN_OK;
    default:
        *words = "none";
        return MAPGEN_OK;
    }
}

static mapgen_status add_worded_change(mg_pool *scratch, mapgen_diff *diff, mg_change *change)
{
    const char *before;
    const char *after;
    MG_TRY(word_value(scratch, &before, change->old_value));
    MG_TRY(word_value(scratch, &after, change->new_value));
    return mg_add_change(diff, change, ": %s %s -> %s", change->field, before, after);
}

mapgen_status mg_add_field_change(mapgen_diff *diff, mg_change *change, const char *field,
                                  mg_value old_value, mg_value new_value)
{
    mg_pool scratch = {0};
    change->field = field;
    change->old_value = old_value;
    change->new_value = new_value;
    mapgen_status status = add_worded_change(&scratch, diff, change);
    mg_pool_clear(&scratch);
    return status;
}

/* Whether `next` is `id` with the number at its end one higher. */
static bool is_next_id(const char *id, const char *next)
{
    size_t stem = strlen(id);
    while (stem > 0 && mg_is_digit(id[stem - 1])) {
        stem--;
    }
    int number;
    int next_number;
    return strncmp(id, next, stem) == 0 && mg_parse_int(id + stem, &number) &&
           mg_parse_int(next + stem, &next_number) && next_number == (int64_t)number + 1;
}

static bool is_new_id(const mg_change *change)
{
    return change->field && strcmp(change->field, "id") == 0;
}

static bool continues_renumbering(const mg_change *change, const mg_change *next)
{
    return is_new_id(change) && is_new_id(next) && change->subject == next->subject &&
           is_next_id(change->old_id, next->old_id) && is_next_id(change->id, next->id);
}

static mapgen_status add_summary(mapgen_diff *diff)
{
    mg_text line = {0};
    int total = diff->changes.count;
    MG_TRY(mg_append(&diff->pool, &line, "%d difference%s", total, mg_plural(total)));
    const char *before = ": ";
    for (mg_action action = 0; action < MG_ACTION_COUNT; action++) {
        if (diff->counts[action] > 0) {
            MG_TRY(mg_append(&diff->pool, &line, "%s%d %s", before, diff->counts[action],
                             mg_action_words[action]));
            before = ", ";
        }
    }
    return MG_PUSH(&diff->pool, &diff->lines, line.at);
}

mapgen_status mg_make_lines(mapgen_diff *diff)
{
    const mg_change *changes = diff->changes.at;
    for (int first = 0, last = 0; first < diff->changes.count; first = ++last) {
        while (last + 1 < diff->changes.count &&
               continues_renumbering(&changes[last], &changes[last + 1])) {
            last++;
        }
        const char *line = changes[first].message;
        if (last > first) {
            MG_TRY(mg_format(&diff->pool, &line, "renumbered %d %ss: %s..%s -> %s..%s",
                             last - first + 1, changes[first].subject, changes[first].old_id,
                             changes[last].old_id, changes[first].id, changes[last].id));
        }
        MG_TRY(MG_PUSH(&diff->pool, &diff->lines, line));
    }
    return diff->changes.count > 0 ? add_summary(diff) : MAPGEN_OK;
}

size_t mapgen_diff_size(const mapgen_diff *diff)
{
    return (size_t)diff->changes.count;
}

const char *mapgen_diff_line(const mapgen_diff *diff, size_t index)
{
    return index < (size_t)diff->lines.count ? diff->lines.at[index] : NULL;
}

void mapgen_diff_free(mapgen_diff *diff)
{
    if (diff) {
        mg_pool_clear(&diff->pool);
        free(diff);
    }
}
