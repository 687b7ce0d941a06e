#include "start/outline/files/ora.h"

#include "base/stream.h"
#include "base/write.h"
#include "start/outline/files/ora_merge.h"
#include "write/zip_writer.h"

#include <string.h>

#define LAYER_PATH "data/layer%d.png"

/* The entries that are made here, each in memory. */
enum {
    STACK,
    MERGED,
    THUMBNAIL,
    PART_COUNT
};

static const char *const part_names[PART_COUNT] = {"stack.xml", "mergedimage.png",
                                                   "Thumbnails/thumbnail.png"};

static void write_stack(FILE *file, const mg_ora_picture *picture)
{
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<image version=\"0.0.5\" w=\"%d\" h=\"%d\">\n  <stack>\n",
            picture->width, picture->height);
    for (int i = 0; i < picture->layer_count; i++) {
        const mg_ora_layer *layer = &picture->layers[i];
        fputs("    <layer name=\"", file);
        mg_write_markup(file, layer->name);
        fprintf(file, "\" src=\"" LAYER_PATH "\" x=\"0\" y=\"0\" visibility=\"%s\" opacity=\"", i,
                layer->is_visible ? "visible" : "hidden");
        mg_write_decimal(file, layer->opacity, 3);
        fputs("\" composite-op=\"svg:src-over\"/>\n", file);
    }
    fputs("  </stack>\n</image>\n", file);
}

static mapgen_status write_parts(const mg_stream *parts, const char *path,
                                 const mg_ora_picture *picture, mapgen_report *report)
{
    mg_draft merged = {.path = path, .file = parts[MERGED].file};
    mg_draft thumbnail = {.path = path, .file = parts[THUMBNAIL].file};
    write_stack(parts[STACK].file, picture);
    return mg_ora_merge(picture, &merged, &thumbnail, report);
}

static mapgen_status make_parts(mg_pool *pool, mg_stream *parts, const char *path,
                                const mg_ora_picture *picture, mapgen_report *report)
{
    mapgen_status status = MAPGEN_OK;
    int opened = 0;
    while (opened < PART_COUNT && status == MAPGEN_OK) {
        status = mg_stream_open(pool, &parts[opened]);
        opened += status == MAPGEN_OK;
    }
    if (status == MAPGEN_OK) {
        status = write_parts(parts, path, picture, report);
    }
    for (int i = 0; i < opened; i++) {
        status = mg_stream_close(&parts[i], status);
    }
    return status;
}

static mapgen_status write_all(mg_pool *pool, const mg_draft *draft, const mg_ora_picture *picture,
                               mapgen_report *report)
{
    mg_stream parts[PART_COUNT];

    MG_TRY(make_parts(pool, parts, draft->path, picture, report));

    /* The type comes first and stored, so that it lies at a fixed place in the file. */
    static const char type[] = "image/openraster";
    mg_zip_entries entries = {0};
    MG_TRY(MG_PUSH(pool, &entries, (mg_zip_entry){"mimetype", type, strlen(type), true}));
    for (int i = 0; i < PART_COUNT; i++) {
        mg_zip_entry entry = {part_names[i], parts[i].bytes.at, (size_t)parts[i].bytes.count,
                              i != STACK};
        MG_TRY(MG_PUSH(pool, &entries, entry));
    }
    for (int i = 0; i < picture->layer_count; i++) {
        const mg_text *png = picture->layers[i].png;
        mg_zip_entry entry = {NULL, png->at, (size_t)png->count, true};
        MG_TRY(mg_format(pool, &entry.name, LAYER_PATH, i));
        MG_TRY(MG_PUSH(pool, &entries, entry));
    }
    return mg_write_zip(draft, entries.at, entries.count, report);
}

mapgen_status mg_ora_write(const mg_draft *draft, const mg_ora_picture *picture,
                           mapgen_report *report)
{
    mg_pool pool = {0};
    mapgen_status status = write_all(&pool, draft, picture, report);
    mg_pool_clear(&pool);
    return status;
}
