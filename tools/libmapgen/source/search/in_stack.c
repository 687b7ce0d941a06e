/* Finding layers among those of a layered file. */
#include "base/names.h"
#include "source/search/search.h"

#include <string.h>

enum {
    MOST_NAMES_SHOWN = 20
};

/* The best of the layers offered so far, and another that is just as good. */
typedef struct choice {
    int rank;
    int best, runner_up;
} choice;

static const choice no_choice = {.best = MG_NONE, .runner_up = MG_NONE};

/* The better name wins, and then a layer beats a group. Being hidden never counts: designers hide
 * and show layers all the time, and that must not change the map. */
static void offer(choice *so_far, const mg_stack *stack, int index, mg_fit fit)
{
    int rank = 2 * (int)fit + !stack->at[index].is_group;
    if (rank > so_far->rank) {
        *so_far = (choice){.rank = rank, .best = index, .runner_up = MG_NONE};
    } else if (rank == so_far->rank && so_far->runner_up == MG_NONE) {
        so_far->runner_up = index;
    }
}

static bool is_taken(const mg_search *search, const char *path, int index)
{
    for (mg_layer layer = 0; layer < MG_LAYER_COUNT; layer++) {
        const mg_picture *picture = &search->source->layers[layer];
        if (picture->path && picture->layer == index && strcmp(picture->path, path) == 0) {
            return true;
        }
    }
    return false;
}

static mg_fit fit_of(const mg_stack *stack, int index, mg_layer layer)
{
    return mg_name_fit(stack->at[index].name, strlen(stack->at[index].name), layer);
}

static mg_nearness nearness_of(const mg_stack *stack, int index, mg_layer layer)
{
    return mg_layer_nearness(stack->at[index].name, strlen(stack->at[index].name), layer);
}

/* A picture that is opened in a paint program becomes a layer with the file's name. */
static bool has_extension(const char *name)
{
    const char *dot = strchr(name, '.');
    return dot && mg_is_letter(dot[1]);
}

/* Where "provinces.bmp" is the tile layer, "provinces.bmp copy" is no province layer. A plain
 * "Provinces" still is. */
static bool is_copy_of_tiles(const mg_search *search, mg_layer layer, const char *path,
                             const mg_stack *stack, int index)
{
    const mg_picture *tiles = &search->source->layers[MG_TILES];
    bool has_tiles = tiles->path && strcmp(tiles->path, path) == 0;
    if (layer == MG_TILES || !has_tiles || tiles->layer == MG_NONE ||
        tiles->layer >= stack->count) {
        return false;
    }
    const char *original = stack->at[tiles->layer].name;
    mg_fit fit = fit_of(stack, index, layer);
    if (fit == MG_EXACT_FIT || has_extension(stack->at[index].name) != has_extension(original)) {
        return false;
    }
    if (fit == MG_LOOSE_FIT) {
        return fit_of(stack, tiles->layer, layer) != MG_NO_FIT;
    }
    return nearness_of(stack, index, layer) <=
           mg_nearness_of_tiles(original, strlen(original), layer);
}

/* The one layer that holds paint, or MG_NONE. */
static int lone_layer(const mg_stack *stack)
{
    int lone = MG_NONE;
    for (int i = 0; i < stack->count; i++) {
        if (!stack->at[i].is_group && !stack->at[i].is_auto_background) {
            if (lone != MG_NONE) {
                return MG_NONE;
            }
            lone = i;
        }
    }
    return lone;
}

static bool is_in_group(const mg_stack *stack, int index, int group)
{
    return index < stack->count && mg_stack_holds(stack, group, index);
}

/* A group that holds nothing but one layer, which is named as `layer`, stands for that layer. */
static bool only_wraps_layer(const mg_stack *stack, int group, mg_layer layer)
{
    return is_in_group(stack, group + 1, group) && !is_in_group(stack, group + 2, group) &&
           fit_of(stack, group + 1, layer) != MG_NO_FIT;
}

static mapgen_status fail_for_group(const mg_search *search, mg_layer layer, const char *path,
                                    const char *name)
{
    return MG_FAIL(search->report, MAPGEN_BAD_INPUT, "unsupported-layer",
                   "%s: \"%s\" is a layer group, and the %s must be one layer. Merge the group, "
                   "or rename it and give its name to the layer that holds the paint.",
                   path, name, mg_layer_words[layer]);
}

/* If a group is named for the layer too, the rest of its contents may be meant as well. */
static mapgen_status check_groups_around(const mg_search *search, mg_layer layer, const char *path,
                                         const mg_stack *stack, int chosen)
{
    for (int i = stack->at[chosen].parent; i != MG_NONE; i = stack->at[i].parent) {
        if (fit_of(stack, i, layer) != MG_NO_FIT && !only_wraps_layer(stack, i, layer)) {
            return fail_for_group(search, layer, path, stack->at[i].name);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status take_choice(const mg_search *search, mg_layer layer, const char *path,
                                 const mg_stack *stack, choice chosen)
{
    const char *name = stack->at[chosen.best].name;
    if (chosen.runner_up != MG_NONE) {
        return MG_FAIL(search->report, MAPGEN_BAD_INPUT, "ambiguous-layer",
                       "%s: the layers \"%s\" and \"%s\" are both named as the %s layer. Merge "
                       "them, rename one, or choose under \"layers\" in map.json.",
                       path, name, stack->at[chosen.runner_up].name, mg_layer_words[layer]);
    }
    if (stack->at[chosen.best].is_group) {
        return fail_for_group(search, layer, path, name);
    }
    mg_picture *picture = &search->source->layers[layer];
    *picture = (mg_picture){.files = search->design->files, .path = path, .layer = chosen.best};
    return mg_format(search->pool, &picture->label, "%s, layer \"%s\"", path, name);
}

/* Reports the other layers that could have been meant, except groups that hold the chosen one. */
static mapgen_status mention_passed_over(const mg_search *search, mg_layer layer, const char *path,
                                         const mg_stack *stack, int chosen)
{
    for (int i = 0; i < stack->count; i++) {
        if (fit_of(stack, i, layer) != MG_NO_FIT && !is_taken(search, path, i) &&
            !mg_stack_holds(stack, i, chosen) && !is_copy_of_tiles(search, layer, path, stack, i)) {
            MG_TRY(mg_report(search->report, MG_WARNING("unused-layer"),
                             "%s: \"%s\" is not read, because \"%s\" is the %s layer. Merge or "
                             "rename it, or choose under \"layers\" in map.json.",
                             path, stack->at[i].name, stack->at[chosen].name,
                             mg_layer_words[layer]));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status find_layer(const mg_search *search, mg_layer layer, const char *path,
                                const mg_stack *stack)
{
    choice chosen = no_choice;
    for (int i = 0; i < stack->count; i++) {
        mg_fit fit = fit_of(stack, i, layer);
        if (fit != MG_NO_FIT && !is_taken(search, path, i) && !only_wraps_layer(stack, i, layer) &&
            !is_copy_of_tiles(search, layer, path, stack, i)) {
            offer(&chosen, stack, i, fit);
        }
    }
    if (chosen.best == MG_NONE) {
        return MAPGEN_OK;
    }
    MG_TRY(check_groups_around(search, layer, path, stack, chosen.best));
    MG_TRY(take_choice(search, layer, path, stack, chosen));
    return mention_passed_over(search, layer, path, stack, chosen.best);
}

mapgen_status mg_list_layer_names(mg_pool *pool, const char **list, const mg_stack *stack)
{
    mg_text text = {0};
    for (int i = 0; i < mg_min(stack->count, MOST_NAMES_SHOWN); i++) {
        MG_TRY(mg_append(pool, &text, "%s\"%s\"", i > 0 ? ", " : "", stack->at[i].name));
    }
    if (stack->count > MOST_NAMES_SHOWN) {
        MG_TRY(mg_append(pool, &text, " and %d more", stack->count - MOST_NAMES_SHOWN));
    }
    *list = text.at;
    return MAPGEN_OK;
}

static mapgen_status fail_without(const mg_search *search, mg_layer layer, const char *path,
                                  const mg_stack *stack)
{
    const char *names;
    MG_TRY(mg_list_layer_names(search->pool, &names, stack));
    return MG_FAIL(search->report, MAPGEN_BAD_INPUT,
                   layer == MG_TILES ? "no-tile-layer" : "missing-layer",
                   "%s: no layer is named \"%s\"; the file has %s. Rename one, or choose it under "
                   "\"layers\" in map.json.",
                   path, mg_layer_words[layer], names);
}

static mapgen_status mention_near_name(const mg_search *search, mg_layer layer, const char *path,
                                       const mg_stack *stack, int index)
{
    const char *name = stack->at[index].name;
    const char *word = mg_layer_words[layer];
    mg_nearness nearness = nearness_of(stack, index, layer);
    /* A group such as "Land and seas" is named for what it holds. */
    if (nearness < (stack->at[index].is_group ? MG_VERY_NEAR : MG_LAST_WORD)) {
        return MAPGEN_OK;
    }
    if (is_copy_of_tiles(search, layer, path, stack, index)) {
        return mg_report(search->report, MG_NOTE("unused-layer"),
                         "%s: \"%s\" is taken for a copy of the tile layer, and is not read. If it "
                         "is the %s layer, choose it under \"layers\" in map.json.",
                         path, name, word);
    }
    mapgen_finding finding = {.severity = mg_severity_of_nearness(nearness),
                              .code = "unused-layer"};
    return mg_report(search->report, &finding,
                     "%s: \"%s\" is not read, and the map has no %s layer. If this is it, rename "
                     "it to %s. If not, put \"layers\": {\"%s\": false} in map.json.",
                     path, name, word, word, word);
}

/* A lone layer is taken whatever its name. */
static mapgen_status find_required(const mg_search *search, mg_layer layer, const char *path,
                                   const mg_stack *stack, int lone)
{
    if (lone != MG_NONE) {
        return take_choice(search, layer, path, stack,
                           (choice){.best = lone, .runner_up = MG_NONE});
    }
    MG_TRY(find_layer(search, layer, path, stack));
    return search->source->layers[layer].path ? MAPGEN_OK
                                              : fail_without(search, layer, path, stack);
}

mapgen_status mg_search_stack(const mg_search *search, const char *path, const mg_stack *stack)
{
    if (mg_is_wanted(search, MG_TILES)) {
        int lone = lone_layer(stack);
        MG_TRY(find_required(search, MG_TILES, path, stack,
                             is_taken(search, path, lone) ? MG_NONE : lone));
    }
    for (mg_layer layer = 0; layer < MG_LAYER_COUNT; layer++) {
        if (mg_is_wanted(search, layer)) {
            MG_TRY(find_layer(search, layer, path, stack));
        }
    }
    for (mg_layer layer = 0; layer < MG_LAYER_COUNT; layer++) {
        for (int i = 0; i < stack->count && mg_is_wanted(search, layer); i++) {
            if (!is_taken(search, path, i)) {
                MG_TRY(mention_near_name(search, layer, path, stack, i));
            }
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_take_named_layer(const mg_search *search, mg_layer layer, const char *path,
                                  const mg_stack *stack)
{
    const char *typed = search->design->layers[layer];
    const char *wanted;
    MG_TRY(mg_fold(search->pool, &wanted, typed));
    choice chosen = no_choice;
    for (int i = 0; i < stack->count; i++) {
        const char *folded;
        MG_TRY(mg_fold(search->pool, &folded, stack->at[i].name));
        if (strcmp(folded, wanted) == 0) {
            offer(&chosen, stack, i,
                  strcmp(stack->at[i].name, typed) ? MG_LOOSE_FIT : MG_EXACT_FIT);
        }
    }
    return chosen.best == MG_NONE ? MAPGEN_OK : take_choice(search, layer, path, stack, chosen);
}

mapgen_status mg_take_file(const mg_search *search, mg_layer layer, const char *path)
{
    mg_picture *picture = &search->source->layers[layer];
    mg_stack stack = {0};
    MG_TRY(mg_stack_read(search->pool, &stack, search->design->files, path, search->report));
    if (stack.count == 0) {
        *picture = (mg_picture){
            .files = search->design->files, .path = path, .label = path, .layer = MG_NONE};
        return MAPGEN_OK;
    }
    return find_required(search, layer, path, &stack, lone_layer(&stack));
}
