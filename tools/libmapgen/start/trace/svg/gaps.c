/* Closing the gaps that a drawing leaves between neighbours. Some drawings leave only the seams of
 * rounding, and others the width of a line, so the drawing's own habit sets the width to close. */
#include "start/trace/svg/shapes.h"

enum {
    SEAM = 2,        /* in pixels, and always closed */
    WIDEST_GAP = 64, /* that is counted at any size */
    PAGE_PARTS = 100 /* nothing wider than one of these is a line */
};

/* A row or a column of the labels. */
typedef struct line {
    int *at;
    int step, length;
} line;

typedef struct gap_counts {
    int64_t gaps[WIDEST_GAP + 1]; /* between two areas, by width. 0 is where they touch */
    int64_t outlines;             /* all ends of an area along a line */
} gap_counts;

/* The rows come first, and then the columns. */
static line line_of(const mg_tracing *tracing, int index)
{
    int width = tracing->picture.width;
    int height = tracing->picture.height;
    return index < height ? (line){tracing->labels + index * width, 1, width}
                          : (line){tracing->labels + index - height, width, height};
}

static void count_gaps(line labels, gap_counts *counts)
{
    int last = MG_NONE;
    for (int i = 0, width = 0; i < labels.length; i++) {
        int label = labels.at[i * labels.step];
        if (label < 0) {
            width++;
            continue;
        }
        counts->outlines += label != last || width > 0;
        if (last != MG_NONE && label != last && width <= WIDEST_GAP) {
            counts->gaps[width]++;
        }
        last = label;
        width = 0;
    }
}

static int width_to_close(const mg_tracing *tracing)
{
    gap_counts counts = {0};
    for (int i = 0; i < tracing->picture.width + tracing->picture.height; i++) {
        count_gaps(line_of(tracing, i), &counts);
    }
    int side = mg_max(tracing->picture.width, tracing->picture.height);
    int widest = mg_min(side / PAGE_PARTS, WIDEST_GAP);
    int64_t borders = 0;
    for (int width = 0; width <= widest; width++) {
        borders += counts.gaps[width];
    }
    /* Among islands, the few narrow gaps are straits. */
    if (4 * borders < counts.outlines) {
        return SEAM;
    }
    int usual = 0;
    for (int64_t seen = counts.gaps[0]; 3 * seen < borders;) {
        seen += counts.gaps[++usual];
    }
    return mg_max(mg_min(SEAM + 3 * usual, widest), SEAM);
}

/* A gap within one area is a bay, and one at the edge a margin, so only seams are closed there. */
static void close_along(line labels, int widest)
{
    int before = MG_NONE;
    for (int end = 0, start = 0; end <= labels.length; end++) {
        int after = end < labels.length ? labels.at[end * labels.step] : before;
        if (after < 0) {
            continue;
        }
        before = before < 0 ? after : before;
        if (end - start <= (before == after ? SEAM : widest)) {
            for (int i = start; i < end; i++) {
                labels.at[i * labels.step] = 2 * i < start + end ? before : after;
            }
        }
        before = after;
        start = end + 1;
    }
}

void mg_svg_close_gaps(mg_tracing *tracing)
{
    int widest = width_to_close(tracing);
    /* Where three gaps meet, the first round leaves a hole. */
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < tracing->picture.width + tracing->picture.height; i++) {
            close_along(line_of(tracing, i), widest);
        }
    }
}
