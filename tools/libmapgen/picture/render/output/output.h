/* Writing a scene in each format. */
#ifndef MG_OUTPUT_H
#define MG_OUTPUT_H

#include "picture/render/scene/scene.h"
#include "write/batch.h"

typedef mapgen_status mg_output_fn(const mg_scene *scene, const mg_draft *draft, int threads,
                                   mapgen_report *report);

mg_output_fn mg_write_png_scene;
mg_output_fn mg_write_svg_scene;
mg_output_fn mg_write_pdf_scene;

/* Whether a line goes on from the end of the one before it, having been cut only for bands. */
static inline bool mg_line_continues(const mg_paths *paths, int line)
{
    if (line == 0) {
        return false;
    }
    const mg_place *start = &paths->places.at[paths->lines.at[line].first];
    return start[-1].x == start->x && start[-1].y == start->y;
}

#endif
