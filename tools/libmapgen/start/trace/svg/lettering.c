/* Naming each area after the text that lies in it. */
#include "start/trace/svg/shapes.h"

#include "base/raster/tally.h"

#include <string.h>

enum {
    MOST_LINE_BYTES = 60, /* a text with a longer line, or with more lines, is a note or a legend */
    MOST_LINES = 5,
    FIRST_ACCENT_BYTE = 0xc3, /* in UTF-8. Before it come signs such as the degree */
    LINE_SPACING = 3, /* the widest gap between the texts of one name, in heights of a line */
    CODE_BONUS = 8    /* for a text that the area's code abbreviates */
};

typedef struct caption {
    mg_strings lines;
    mg_svg_extent extent;
    int area;
    int64_t weight; /* its pixels in that area */
} caption;

typedef struct lettering {
    const mg_svg_map *map;
    mg_pool *pool;
    mg_ints nodes;
    MG_ARRAY(caption) captions; /* one for each of the nodes, until they are sorted */
} lettering;

/* Coast labels and numbers are no part of a name. */
static mapgen_status end_line(mg_pool *pool, mg_text *line, mg_strings *lines)
{
    const char *words = mg_svg_end_words(line);
    *line = (mg_text){0};
    bool has_letter = false;
    for (const char *at = words; at && *at; at++) {
        has_letter |= mg_is_letter(*at) || (unsigned char)*at >= FIRST_ACCENT_BYTE;
    }
    if (!has_letter) {
        return MAPGEN_OK;
    }
    const char *folded;
    MG_TRY(mg_fold(pool, &folded, words));
    bool is_coast = mg_svg_is_among(folded, "nc ec sc wc (nc) (ec) (sc) (wc)") ||
                    (*folded == '(' && strstr(folded, " coast)"));
    return is_coast ? MAPGEN_OK : MG_PUSH(pool, lines, words);
}

/* A <tspan> starts a line if it moves down. Illustrator also uses them to space letters. */
static bool starts_line(const mg_svg_node *span, const char **y)
{
    const char *own = mg_svg_attribute(span, "y");
    bool moves = *own && strcmp(own, *y) != 0;
    *y = *own ? own : *y;
    return moves || strcmp(mg_svg_attribute(span, "sodipodi:role"), "line") == 0 ||
           (*mg_svg_attribute(span, "x") && strpbrk(mg_svg_attribute(span, "dy"), "123456789"));
}

static mapgen_status add_caption(lettering *job, int text)
{
    const mg_svg_node *nodes = job->map->svg->nodes.at;
    caption new = {.area = MG_NONE};
    mg_text line = {0};
    const char *y = mg_svg_attribute(&nodes[text], "y");
    for (int i = text + 1; i < nodes[text].end; i++) {
        if (nodes[i].tag && starts_line(&nodes[i], &y)) {
            MG_TRY(end_line(job->pool, &line, &new.lines));
        } else if (!nodes[i].tag && !mg_svg_is(&nodes[nodes[i].parent], "title")) {
            MG_TRY(mg_svg_append_words(job->pool, &line, nodes[i].text.at));
        }
        if (line.count > MOST_LINE_BYTES) {
            return MAPGEN_OK;
        }
    }
    MG_TRY(end_line(job->pool, &line, &new.lines));
    if (new.lines.count == 0 || new.lines.count > MOST_LINES) {
        return MAPGEN_OK;
    }
    MG_TRY(MG_PUSH(job->pool, &job->nodes, text));
    return MG_PUSH(job->pool, &job->captions, new);
}

/* jDip's maps have a layer of abbreviations in the same places as the names, and show a phase. */
static mapgen_status list_captions(lettering *job)
{
    const mg_svg *svg = job->map->svg;
    for (int i = 1; i < svg->nodes.count;) {
        const mg_svg_node *node = &svg->nodes.at[i];
        bool is_skipped =
            mg_svg_is_among(mg_svg_attribute(node, "id"), "BriefLabelLayer CurrentPhase");
        MG_TRY(mg_svg_is(node, "text") && !is_skipped ? add_caption(job, i) : MAPGEN_OK);
        i = mg_svg_is_group(node) && !is_skipped ? i + 1 : node->end;
    }
    return MAPGEN_OK;
}

/* Whether the code's letters come in that order in the words, from the first. */
static bool abbreviates(const char *code, const char *words)
{
    if (!code || mg_lower(*code) != mg_lower(*words)) {
        return false;
    }
    for (; *code && *words; words++) {
        code += mg_lower(*code) == mg_lower(*words) || !mg_is_letter(*code);
    }
    return !*code;
}

/* A name often spills out of a small area, so the area's code has a say too. */
static mapgen_status place_captions(lettering *job, const mg_raster *raster)
{
    const mg_tracing *tracing = job->map->tracing;
    mg_tally pixels = {0}; /* of each caption in each area */
    for (mg_overlap at = mg_overlap_rasters(raster, raster); mg_overlap_next(&at);) {
        for (int x = at.start; at.a->label != MG_NONE && x < at.end; x++) {
            int area = tracing->labels[at.y * raster->width + x];
            MG_TRY(area < 0 ? MAPGEN_OK : mg_tally_add(job->pool, &pixels, at.a->label, area, 1));
        }
    }
    for (int i = 0; i < pixels.shares.count; i++) {
        mg_share part = pixels.shares.at[i];
        caption *text = &job->captions.at[part.a];
        bool fits = abbreviates(tracing->areas.at[part.b].code, *text->lines.at);
        int64_t weight = part.amount * (fits ? CODE_BONUS : 1);
        if (weight > text->weight) {
            text->area = part.b;
            text->weight = weight;
        }
    }
    return MAPGEN_OK;
}

/* By area, and then from the top down. */
static int compare_captions(const void *first, const void *second)
{
    const caption *a = first;
    const caption *b = second;
    int order = MG_COMPARE(a->area, b->area);
    order = order ? order : MG_COMPARE(mg_svg_middle(&a->extent).y, mg_svg_middle(&b->extent).y);
    order = order ? order : MG_COMPARE(a->extent.left, b->extent.left);
    return order ? order : strcmp(*a->lines.at, *b->lines.at);
}

static bool is_next_line(const caption *upper, const caption *lower)
{
    const mg_svg_extent *a = &upper->extent;
    const mg_svg_extent *b = &lower->extent;
    int height = mg_min((a->bottom - a->top) / upper->lines.count,
                        (b->bottom - b->top) / lower->lines.count);
    int across = mg_max(a->left, b->left) - mg_min(a->right, b->right);
    return mg_max(b->top - a->bottom, across) < LINE_SPACING * height;
}

static bool has_small_letter(const char *text)
{
    return strpbrk(text, "abcdefghijklmnopqrstuvwxyz");
}

/* "NTH" over "North Sea" is a code, and so is "NTH" alone, but "BAY" over "OF BENGAL" is a word.
 * A word that was broken at a hyphen goes on without a space. */
static mapgen_status join_lines(mg_pool *pool, mg_traced_area *area, mg_strings lines)
{
    bool shows_codes = lines.count == 1;
    for (int i = 0; i < lines.count; i++) {
        shows_codes |= has_small_letter(lines.at[i]);
    }
    mg_text name = {0};
    for (int i = 0; i < lines.count; i++) {
        const char *line = lines.at[i];
        bool is_word = strlen(line) > 3 || (mg_lower(*line) != *line && has_small_letter(line));
        if (is_word || !shows_codes || !area->code || !mg_same_word(line, area->code)) {
            bool needs_space = name.count > 0 && name.at[name.count - 1] != '-';
            MG_TRY(mg_append(pool, &name, "%s%s", needs_space ? " " : "", line));
        }
    }
    area->name = name.at;
    return MAPGEN_OK;
}

/* The name is the weightiest text, with the lines right above and below it. */
static mapgen_status name_area(const lettering *job, const caption *texts, int count)
{
    int first = 0;
    for (int i = 1; i < count; i++) {
        first = texts[i].weight > texts[first].weight ? i : first;
    }
    int end = first + 1;
    while (first > 0 && end - first < MOST_LINES &&
           is_next_line(&texts[first - 1], &texts[first])) {
        first--;
    }
    while (end < count && end - first < MOST_LINES && is_next_line(&texts[end - 1], &texts[end])) {
        end++;
    }
    mg_strings lines = {0};
    for (int i = first; i < end; i++) {
        bool is_shadow = i > first && strcmp(*texts[i].lines.at, *texts[i - 1].lines.at) == 0;
        for (int k = 0; k < texts[i].lines.count && !is_shadow; k++) {
            MG_TRY(MG_PUSH(job->pool, &lines, texts[i].lines.at[k]));
        }
    }
    return join_lines(job->pool, &job->map->tracing->areas.at[texts->area], lines);
}

mapgen_status mg_svg_read_lettering(const mg_svg_map *map)
{
    lettering job = {.map = map, .pool = map->svg->pool};
    MG_TRY(list_captions(&job));
    if (job.nodes.count == 0) {
        return MAPGEN_OK;
    }
    mg_raster raster;
    mg_svg_extent *extents;
    MG_TRY(mg_svg_draw_elements(map->svg, &job.nodes, MG_SVG_LETTERING, &raster));
    MG_TRY(mg_svg_find_extents(job.pool, &extents, &raster, job.nodes.count));
    for (int i = 0; i < job.captions.count; i++) {
        job.captions.at[i].extent = extents[i];
    }
    MG_TRY(place_captions(&job, &raster));
    MG_SORT(&job.captions, compare_captions);
    for (int first = 0, end = 0; first < job.captions.count; first = end) {
        int area = job.captions.at[first].area;
        while (end < job.captions.count && job.captions.at[end].area == area) {
            end++;
        }
        if (area != MG_NONE && !map->tracing->areas.at[area].name) {
            MG_TRY(name_area(&job, &job.captions.at[first], end - first));
        }
    }
    return MAPGEN_OK;
}
