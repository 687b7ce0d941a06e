/* Reading a style. The defaults are read as any style file is, and say which keys there are. */
#include "picture/draw/style_keys.h"
#include "source/text/json.h"

#include <string.h>

enum {
    MOST_KEYS_IN_A_GROUP = 32
};

extern const unsigned char mg_embedded_style_json[], mg_embedded_chart_json[];

/* Each of the others overrides the first. */
static const char *const built_in_names[] = {"plain", "chart"};
static const unsigned char *const built_in_texts[] = {mg_embedded_style_json,
                                                      mg_embedded_chart_json};

typedef struct reader {
    mg_pool *pool;
    mg_style *style;
    mg_json_file *file;
} reader;

const char *mapgen_default_style(void)
{
    return (const char *)mg_embedded_style_json;
}

const char *mg_built_in_style_name(int index)
{
    return index < MG_COUNT_OF(built_in_names) ? built_in_names[index] : NULL;
}

const char *mapgen_built_in_style(const char *name)
{
    for (int i = 0; i < MG_COUNT_OF(built_in_names); i++) {
        if (mg_same_word(name, built_in_names[i])) {
            return (const char *)built_in_texts[i];
        }
    }
    return NULL;
}

static mapgen_status read_number(const reader *work, const mg_json *value, int least, int most,
                                 double *number)
{
    if (value->type != MG_JSON_NUMBER || !(value->number >= least && value->number <= most)) {
        return mg_json_fault(work->file, value, "bad-value",
                             "\"%s\" must be a number from %d to %d, without quotes.", value->label,
                             least, most);
    }
    /* Nobody could see a smaller size, and dividing by one may overflow. */
    const double least_size = 0.001;
    *number = value->number > 0 ? fmax(value->number, least_size) : value->number;
    return MAPGEN_OK;
}

static mapgen_status read_positive(const reader *work, const mg_json *value, double *number)
{
    if (value->type == MG_JSON_NUMBER && value->number <= 0) {
        return mg_json_fault(work->file, value, "bad-value", "\"%s\" must be more than 0.",
                             value->label);
    }
    return read_number(work, value, 0, MG_LARGEST_STYLE_NUMBER, number);
}

static mapgen_status read_offset(const reader *work, const mg_json *value, mg_place *offset)
{
    if (value->type != MG_JSON_ARRAY || value->count != 2) {
        return mg_json_fault(work->file, value, "bad-value",
                             "\"%s\" must be two numbers, to the right and down, such as [18, 18].",
                             value->label);
    }
    MG_TRY(read_number(work, &value->items[0], -MG_LARGEST_STYLE_SIZE, MG_LARGEST_STYLE_SIZE,
                       &offset->x));
    return read_number(work, &value->items[1], -MG_LARGEST_STYLE_SIZE, MG_LARGEST_STYLE_SIZE,
                       &offset->y);
}

static mapgen_status read_named_colors(const reader *work, const mg_json *value,
                                       mg_named_colors *colors)
{
    MG_TRY(mg_json_expect(work->file, &value, MG_JSON_OBJECT, "{\"France\": \"royalblue\"}"));
    for (int i = 0; value && i < value->count; i++) {
        const mg_json *item = &value->items[i];
        if (item->type == MG_JSON_NULL) {
            continue;
        }
        mg_named_color entry = {.name = item->key, .line = item->line, .column = item->column};
        MG_TRY(mg_json_color(work->file, item, &entry.color));
        MG_TRY(MG_PUSH(work->pool, colors, entry));
    }
    return MAPGEN_OK;
}

static mapgen_status read_value(const reader *work, const mg_style_key *key, const mg_json *value)
{
    void *field = (char *)work->style + key->offset;
    switch (key->type) {
    case MG_STYLE_COLOR:
        return mg_json_color(work->file, value, field);
    case MG_STYLE_FLAG:
        return mg_json_bool(work->file, value, field);
    case MG_STYLE_SHARE:
        return read_number(work, value, 0, 1, field);
    case MG_STYLE_NUMBER:
        return read_positive(work, value, field);
    case MG_STYLE_OFFSET:
        return read_offset(work, value, field);
    case MG_STYLE_NAMED_COLORS:
        return read_named_colors(work, value, field);
    default:
        return read_number(work, value, 0, MG_LARGEST_STYLE_SIZE, field);
    }
}

/* `defaults` is the same group in style.json, and `prefix` is its path, or "". */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than style.json */
static mapgen_status read_group(const reader *work, const mg_json *group, const mg_json *defaults,
                                const char *prefix)
{
    const char *keys[MOST_KEYS_IN_A_GROUP] = {0};
    int count = mg_min(defaults->count, MOST_KEYS_IN_A_GROUP);
    for (int i = 0; i < count; i++) {
        keys[i] = defaults->items[i].key;
    }
    const char *example;
    MG_TRY(mg_format(work->pool, &example, "{\"%s\": ...}", count ? keys[0] : ""));
    MG_TRY(mg_json_expect_keys(work->file, &group, keys, count, example));
    for (int i = 0; i < count; i++) {
        const mg_json *value = mg_json_member(group, keys[i]);
        if (!value || (!*prefix && strcmp(keys[i], "base") == 0)) {
            continue; /* "base" has been read */
        }
        const char *path;
        MG_TRY(mg_format(work->pool, &path, "%s%s%s", prefix, *prefix ? "." : "", keys[i]));
        const mg_style_key *key = mg_style_key_find(path);
        MG_TRY(key ? read_value(work, key, value)
                   : read_group(work, value, &defaults->items[i], path));
    }
    return MAPGEN_OK;
}

static mapgen_status read_file(mg_pool *pool, mg_style *style, mg_json_file *file,
                               const mg_json *defaults)
{
    reader work = {pool, style, file};
    MG_TRY(read_group(&work, &file->root, defaults, ""));
    return file->faults ? MAPGEN_BAD_INPUT : MAPGEN_OK;
}

static mapgen_status read_built_in(mg_pool *pool, mg_style *style, const char *name,
                                   const mg_json_file *defaults)
{
    const char *text = mapgen_built_in_style(name);
    if (text == mapgen_default_style()) {
        return MAPGEN_OK;
    }
    mg_json_file file;
    MG_TRY(mg_json_parse(pool, &file, name, text, defaults->report));
    return read_file(pool, style, &file, &defaults->root);
}

/* The built-in colour would clash with a sea of another. */
static void match_lakes_to_sea(mg_style *style, const mg_json *colors)
{
    if (mg_json_member(colors, "sea") && !mg_json_member(colors, "lake")) {
        style->surfaces[MG_SURFACE_LAKE] =
            mg_mix_colors(style->surfaces[MG_SURFACE_SEA], MG_WHITE, 0.25);
    }
}

mapgen_status mg_style_read(mg_pool *pool, mg_style *style, const mapgen_files *files,
                            const char *path, mapgen_report *report)
{
    *style = (mg_style){.surfaces[MG_SURFACE_UNPAINTED] = MG_NO_COLOR};
    mg_json_file defaults;
    MG_TRY(mg_json_parse(pool, &defaults, "style.json", mapgen_default_style(), report));
    MG_TRY(read_file(pool, style, &defaults, &defaults.root));
    style->classic_colors = style->chosen_colors;
    style->chosen_colors = (mg_named_colors){0};
    style->default_fill_count = style->fill_colors.count;
    if (!path) {
        return MAPGEN_OK;
    }
    if (mapgen_built_in_style(path) && (!mg_exists(files, path) || mg_is_folder(files, path))) {
        return read_built_in(pool, style, path, &defaults);
    }
    mg_json_file file;
    int base = 0;
    MG_TRY(mg_copy(pool, &style->path, path));
    MG_TRY(mg_json_read(pool, &file, files, style->path, report));
    MG_TRY(mg_json_choice(&file, mg_json_member(&file.root, "base"), built_in_names,
                          MG_COUNT_OF(built_in_names), &base));
    MG_TRY(read_built_in(pool, style, built_in_names[base], &defaults));
    MG_TRY(read_file(pool, style, &file, &defaults.root));
    match_lakes_to_sea(style, mg_json_member(&file.root, "colors"));
    return MAPGEN_OK;
}

mapgen_status mg_style_for_map(mg_style *style, const mapgen_map *map)
{
    mapgen_report ignored = {0}; /* the defaults have no faults */
    mapgen_status status = mg_style_read(&ignored.pool, style, MG_DISK, NULL, &ignored);
    mg_pool_clear(&ignored.pool);
    style->classic_colors = style->fill_colors = (mg_named_colors){0};
    MG_TRY(status);
    mg_scales scales;
    MG_TRY(mg_style_measure(&scales, style, map, 1));
    mg_style_scale(style, &scales);
    return MAPGEN_OK;
}
