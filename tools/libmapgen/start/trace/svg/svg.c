#include "start/trace/svg/shapes.h"

enum {
    DEFAULT_SIZE = 2000,
    LEAST_SIZE = 16,
    MOST_SIZE = 7000
};

_Static_assert(MOST_SIZE <= MG_MAX_BITMAP_PIXELS / MOST_SIZE, "a square drawing must fit a bitmap");

mapgen_status mg_svg_open(mg_svg **svg, mg_tracing *tracing, const mapgen_options *options)
{
    int size = options->svg_size ? options->svg_size : DEFAULT_SIZE;
    if (size < LEAST_SIZE || size > MOST_SIZE) {
        return MG_FAIL(tracing->report, MAPGEN_OVER_LIMIT, "picture-too-large",
                       "%s: cannot be drawn at a size of %d px. Give one from %d to %d.",
                       tracing->path, size, LEAST_SIZE, MOST_SIZE);
    }
    if (!options->svg_host) {
        return MG_FAIL(tracing->report, MAPGEN_BAD_CALL, "undrawn-svg",
                       "%s: this program cannot draw SVG. Trace it with the command `mapgen "
                       "trace`, or give the library a way to draw with "
                       "mapgen_options_set_svg_host.",
                       tracing->path);
    }
    MG_TRY(MG_NEW(tracing->pool, *svg, 1));
    **svg = (mg_svg){.pool = tracing->pool,
                     .report = tracing->report,
                     .path = tracing->path,
                     .options = options};
    MG_TRY(mg_svg_read(*svg));
    MG_TRY(mg_svg_measure(*svg, size));
    return mg_svg_draw(*svg, &tracing->picture);
}

static mapgen_status trace_drawing(const mg_svg *svg, mg_tracing *tracing)
{
    if (!svg->options->svg_layer) {
        MG_TRY(mg_report(svg->report, MG_NOTE("svg-group"),
                         "%s: no group seems to hold a shape for each area, so the drawing was "
                         "traced. If one does, name it with --layer.",
                         svg->path));
    }
    return mg_segment_picture(tracing);
}

static mapgen_status note_groups(const mg_svg_map *map)
{
    mg_text names = {0};
    int count = map->tracing->areas.count;
    MG_TRY(mg_svg_name_groups(map, &map->groups, &names));
    if (count == 0) {
        return MG_FAIL(map->svg->report, MAPGEN_BAD_INPUT, "unknown-group",
                       "%s: no shape of %s shows on the page. Name another group with --layer.",
                       map->svg->path, names.at);
    }
    if (map->left_out > 0) {
        MG_TRY(
            mg_append(map->svg->pool, &names, ", and took %d more for decoration", map->left_out));
    }
    return mg_report(map->svg->report, MG_NOTE("svg-group"),
                     "%s: found %d area%s among the shapes of %s. --layer chooses another group, "
                     "and --layer none traces the drawing.",
                     map->svg->path, count, mg_plural(count), names.at);
}

mapgen_status mg_svg_trace(const mg_svg *svg, mg_tracing *tracing)
{
    mg_tracing drawn = {.pool = tracing->pool,
                        .report = tracing->report,
                        .path = tracing->path,
                        .threads = tracing->threads,
                        .picture = tracing->picture};
    mg_svg_map map = {.svg = svg, .tracing = tracing->seeds.count > 0 ? &drawn : tracing};
    MG_TRY(mg_svg_find_shapes(&map));
    MG_TRY(map.shapes.count > 0 ? mg_svg_make_areas(&map) : MAPGEN_OK);
    if (map.tracing->areas.count == 0 && (map.groups.count == 0 || !svg->options->svg_layer)) {
        return trace_drawing(svg, tracing);
    }
    MG_TRY(note_groups(&map));
    mg_svg_close_gaps(map.tracing);
    MG_TRY(mg_svg_read_lettering(&map));
    MG_TRY(map.tracing == tracing ? MAPGEN_OK : mg_svg_follow_seeds(&map, tracing));
    MG_TRY(mg_svg_find_centers(&map));
    MG_TRY(mg_svg_settle_kinds(tracing));
    return mg_svg_find_coasts(&map);
}
