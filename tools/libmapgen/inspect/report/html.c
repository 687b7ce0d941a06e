/* The report as one page that needs no script and no other file. */
#include "base/page.h"
#include "inspect/report/crops.h"
#include "inspect/report/sheaf.h"
#include "model/lookup.h"
#include "model/provenance.h"

#include <math.h>
#include <string.h>

extern const unsigned char mg_embedded_report_html[], mg_embedded_report_css[];

enum {
    CLOSE_CROP = 33, /* pixels a side */
    AREAS_ACROSS_A_CROP = 3,
    MOST_PICTURED_OF_A_CODE = 200,
    MOST_SHOWN_AT_FIRST = 12,
    MOST_IN_A_LEGEND = 4
};

typedef struct page {
    mg_sheaf *sheaf;
    mg_cropper *cropper;
    mg_lookup areas;
    const char *rest; /* of the template */
} page;

static void go_on_to(page *state, const char *mark)
{
    state->rest = mg_copy_up_to(state->sheaf->out, state->rest, mark);
}

static void put_element(mg_sheaf *sheaf, const char *tag, const char *text)
{
    fprintf(sheaf->out, "<%s>", tag);
    mg_write_visible_markup(sheaf->out, text);
    fprintf(sheaf->out, "</%s>", tag);
}

static mapgen_status put_crop(page *state, mg_view view)
{
    mg_sheaf *sheaf = state->sheaf;
    const char *name = view.layer == MG_TILES ? "map" : mg_layer_words[view.layer];
    fprintf(sheaf->out, "<figure><div class=\"crop\"><img alt=\"The %s round %d,%d\" src=\"", name,
            view.middle.x, view.middle.y);
    MG_TRY(mg_crop(sheaf->pool, sheaf->out, state->cropper, view));
    fprintf(sheaf->out, "\"></div><figcaption>%s, %d px across</figcaption></figure>", name,
            view.side * view.step);
    return MAPGEN_OK;
}

/* `*area` is NULL for the id of a province or a region. */
static mapgen_status find_area(const page *state, const char *id, const mg_area **area)
{
    const mg_name *found;
    MG_TRY(mg_names_find(&state->areas.ids, id, &found));
    *area = found ? &state->sheaf->map->areas.at[found->index] : NULL;
    return MAPGEN_OK;
}

/* A step at which a wide crop takes in the finding's area, or one of the map's average size. */
static mapgen_status find_step(const page *state, const mapgen_finding *finding, int *step)
{
    const mapgen_map *map = state->sheaf->map;
    const mg_area *area = NULL;
    double pixels = map ? (double)map->width * map->height / map->areas.count : 0;
    MG_TRY(finding->area_count ? find_area(state, finding->areas[0], &area) : MAPGEN_OK);
    pixels = area ? (double)area->pixels : pixels;
    *step = 1 + (int)(AREAS_ACROSS_A_CROP * sqrt(pixels) / MG_WIDEST_CROP);
    return MAPGEN_OK;
}

/* A close view of the tiles over the seas. A second one shows the layer that the finding is about,
 * from far enough to take in the area. */
static mapgen_status put_crops(page *state, const mapgen_finding *finding, const mg_code *about)
{
    const mg_scan *scans = state->cropper->scans;
    if (!finding->has_place || !scans[MG_TILES].label) {
        return MAPGEN_OK;
    }
    int step = 1;
    MG_TRY(about->is_fine ? MAPGEN_OK : find_step(state, finding, &step));
    mg_view view = {
        MG_TILES, {finding->x, finding->y}, about->is_fine ? CLOSE_CROP : MG_WIDEST_CROP, 1};
    mg_layer layer = mg_layer_of_finding(finding);
    layer = scans[layer].label ? layer : MG_TILES;
    fputs("<div class=\"crops\">", state->sheaf->out);
    MG_TRY(put_crop(state, view));
    if (step > 1 || layer != MG_TILES) {
        MG_TRY(put_crop(state, (mg_view){layer, view.middle, view.side, step}));
    }
    fputs("</div>", state->sheaf->out);
    return MAPGEN_OK;
}

/* Says which colour in the pictures is which area. */
static mapgen_status put_legend(page *state, const mapgen_finding *finding)
{
    for (size_t i = 0; i < finding->area_count && i < MOST_IN_A_LEGEND; i++) {
        const mg_area *area;
        mg_color color;
        MG_TRY(find_area(state, finding->areas[i], &area));
        if (area && area->color && mg_color_parse(area->color, &color)) {
            fprintf(state->sheaf->out, "<span class=\"key\"><i style=\"background: %s\"></i>",
                    mg_color_format(color, false).text);
            mg_write_visible_markup(state->sheaf->out, MG_CALLED(area));
            fputs("</span> ", state->sheaf->out);
        }
    }
    return MAPGEN_OK;
}

static mapgen_status put_list(page *state, const mg_bundle *bundle, int first, int end)
{
    mg_sheaf *sheaf = state->sheaf;
    fputs("<ul>\n", sheaf->out);
    for (int i = first; i < end; i++) {
        fputs("<li>", sheaf->out);
        if (i < MOST_PICTURED_OF_A_CODE) {
            MG_TRY(put_crops(state, bundle->findings[i], bundle->about));
        }
        fputs("<div class=\"words\">", sheaf->out);
        MG_TRY(put_legend(state, bundle->findings[i]));
        put_element(sheaf, "p", bundle->findings[i]->message);
        fputs("</div></li>\n", sheaf->out);
    }
    fputs("</ul>\n", sheaf->out);
    return MAPGEN_OK;
}

static void put_label(mg_sheaf *sheaf, const mg_bundle *bundle)
{
    const mapgen_finding *worst = bundle->findings[0];
    const char *word = worst->is_accepted ? "accepted" : mg_severity_words[worst->severity];
    fprintf(sheaf->out, "<span class=\"tag %s\">%s</span> <code>%s</code> &times;&nbsp;%d", word,
            word, worst->code, bundle->count);
}

static mapgen_status put_bundle(page *state, int index)
{
    mg_sheaf *sheaf = state->sheaf;
    const mg_bundle *bundle = &sheaf->bundles.at[index];
    int shown = mg_min(bundle->count, MOST_SHOWN_AT_FIRST);
    fprintf(sheaf->out, "<section id=\"kind-%d\"><h2>", index);
    put_label(sheaf, bundle);
    fputs("</h2>\n", sheaf->out);
    MG_TRY(put_list(state, bundle, 0, shown));
    if (shown < bundle->count) {
        fprintf(sheaf->out, "<details><summary>%d more", bundle->count - shown);
        if (bundle->count > MOST_PICTURED_OF_A_CODE) {
            fprintf(sheaf->out, " (only the worst %d have pictures)", MOST_PICTURED_OF_A_CODE);
        }
        fputs("</summary>\n", sheaf->out);
        MG_TRY(put_list(state, bundle, shown, bundle->count));
        fputs("</details>\n", sheaf->out);
    }
    fputs("</section>\n", sheaf->out);
    return MAPGEN_OK;
}

static void put_contents(mg_sheaf *sheaf)
{
    fputs("<nav aria-label=\"Kinds of finding\">\n", sheaf->out);
    for (int i = 0; i < sheaf->bundles.count; i++) {
        if (!mg_is_balance(&sheaf->bundles.at[i])) {
            fprintf(sheaf->out, "<a href=\"#kind-%d\">", i);
            put_label(sheaf, &sheaf->bundles.at[i]);
            fputs("</a>\n", sheaf->out);
        }
    }
    fprintf(sheaf->out, "%s</nav>\n", sheaf->standings ? "<a href=\"#balance\">Balance</a>" : "");
}

static void put_names(mg_sheaf *sheaf, const mg_ints *items, bool are_powers)
{
    const mapgen_map *map = sheaf->map;
    fprintf(sheaf->out, "<td><b>%d</b>", items->count);
    for (int i = 0; i < items->count; i++) {
        const char *name = are_powers ? mg_power_title(&map->powers.at[items->at[i]])
                                      : MG_CALLED(&map->areas.at[items->at[i]]);
        fputs(i ? ", " : " ", sheaf->out);
        mg_write_visible_markup(sheaf->out, name);
    }
    fputs("</td>", sheaf->out);
}

static void put_standings(mg_sheaf *sheaf)
{
    for (int power = 0; power < sheaf->map->powers.count; power++) {
        const mg_standing *standing = &sheaf->standings[power];
        fputs("<tr>", sheaf->out);
        put_element(sheaf, "td", mg_power_title(&sheaf->map->powers.at[power]));
        fprintf(sheaf->out, "<td>%d</td><td>%d</td><td>%d</td>", standing->centers,
                standing->armies, standing->navies);
        put_names(sheaf, &standing->rivals, true);
        put_names(sheaf, &standing->in_one, false);
        put_names(sheaf, &standing->in_two, false);
        fputs("</tr>\n", sheaf->out);
    }
}

static void put_balance(page *state)
{
    static const char end_mark[] = "<!-- end of balance -->";
    if (state->sheaf->map && state->sheaf->standings) {
        go_on_to(state, "<!-- standings -->");
        put_standings(state->sheaf);
    } else {
        state->rest = strstr(state->rest, end_mark) + strlen(end_mark);
    }
}

static mapgen_status put_head(page *state)
{
    mg_sheaf *sheaf = state->sheaf;
    const char *name = sheaf->map ? sheaf->map->name : "No map could be made";
    const char *verdict;
    MG_TRY(mg_sheaf_verdict(sheaf, &verdict));
    go_on_to(state, "{name}");
    mg_write_visible_markup(sheaf->out, name);
    go_on_to(state, "<!-- styles -->");
    fprintf(sheaf->out, "<style>\n%s</style>", (const char *)mg_embedded_report_css);
    go_on_to(state, "{name}");
    mg_write_visible_markup(sheaf->out, name);
    go_on_to(state, "{verdict}");
    fputs(verdict, sheaf->out);
    go_on_to(state, "{pictures}");
    fputs(sheaf->map && sheaf->map->provenance
              ? "Pictures show the paint before any repair, with a ring round the place. "
                "Unpainted ground is chequered."
              : "There are no pictures, since no paint was read.",
          sheaf->out);
    return MAPGEN_OK;
}

mapgen_status mg_put_html_report(mg_sheaf *sheaf, mapgen_report *failures)
{
    page state = {.sheaf = sheaf, .rest = (const char *)mg_embedded_report_html};
    MG_TRY(MG_NEW(sheaf->pool, state.cropper, 1));
    if (sheaf->map) {
        state.cropper->wrap = sheaf->map->wrap;
        MG_TRY(mg_lookup_add_areas(sheaf->pool, &state.areas, sheaf->map));
    }
    if (sheaf->map && sheaf->map->provenance && sheaf->bundles.count > 0) {
        MG_TRY(
            mg_cropper_open(sheaf->pool, state.cropper, &sheaf->map->provenance->source, failures));
    }
    MG_TRY(put_head(&state));
    go_on_to(&state, "<!-- findings -->");
    put_contents(sheaf);
    for (int i = 0; i < sheaf->bundles.count; i++) {
        MG_TRY(mg_is_balance(&sheaf->bundles.at[i]) ? MAPGEN_OK : put_bundle(&state, i));
    }
    put_balance(&state);
    fputs(state.rest, sheaf->out);
    return MAPGEN_OK;
}
