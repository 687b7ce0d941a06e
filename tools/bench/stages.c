/* Times each stage of one build, and libpng's bare decoding of the same layers as a yardstick.
 * Then it times mapgen_open beside mapgen_rebuild after a name in areas.csv has changed.
 * Usage: stages SRC FOLDER LAYER..., with whole paths.
 * Each line that it prints is seconds, then what took them. */
#include "mapgen.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef struct stopwatch {
    const char *stage; /* or NULL */
    struct timespec start;
} stopwatch;

static void next_stage(void *context, const char *stage)
{
    stopwatch *watch = context;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    if (watch->stage) {
        double whole = (double)(now.tv_sec - watch->start.tv_sec);
        printf("%f %s\n", whole + (double)(now.tv_nsec - watch->start.tv_nsec) / 1e9, watch->stage);
    }
    *watch = (stopwatch){stage, now};
}

static void insist(bool has_worked, const char *path)
{
    if (!has_worked) {
        fprintf(stderr, "%s: failed.\n", path);
        exit(EXIT_FAILURE);
    }
}

/* Reads every row and keeps none. libpng ends the program if the file is bad. */
static void decode(const char *path)
{
    FILE *file = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    insist(file && info, path);
    png_init_io(png, file);
    png_read_info(png, info);
    png_uint_32 rows = png_get_image_height(png, info);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (png_uint_32 y = 0; y < rows; y++) {
            png_read_row(png, NULL, NULL);
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}

static void build(const char *source, const char *folder, stopwatch *watch)
{
    mapgen_options *options = mapgen_options_new();
    mapgen_report *report = mapgen_report_new();
    mapgen_batch *batch = mapgen_batch_new();
    mapgen_map *map;
    insist(options && report && batch, source);
    mapgen_options_set_progress(options, next_stage, watch);
    insist(mapgen_open(source, options, &map, report) == MAPGEN_OK, source);
    insist(chdir(folder) == 0, folder);

    next_stage(watch, "writing the dataset");
    insist(mapgen_write_dataset(map, "stages.db", options, batch, report) == MAPGEN_OK, folder);
    insist(mapgen_write_backgrounds(map, ".", options, batch, report) == MAPGEN_OK, folder);
    next_stage(watch, "forcing all to disk");
    insist(mapgen_batch_commit(batch, report) == MAPGEN_OK, folder);
    next_stage(watch, NULL);

    mapgen_map_free(map);
    mapgen_batch_free(batch);
    mapgen_report_free(report);
    mapgen_options_free(options);
}

static void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    insist(file && fputs(text, file) >= 0 && fclose(file) == 0, path);
}

/* `builder` may be NULL. */
static void time_open(mapgen_builder *builder, const char *source, const char *stage)
{
    mapgen_options *options = mapgen_options_new();
    mapgen_report *report = mapgen_report_new();
    mapgen_map *map;
    insist(options && report && mapgen_options_set_config(options, "map.json") == MAPGEN_OK,
           source);
    stopwatch watch = {0};
    next_stage(&watch, stage);
    insist(mapgen_rebuild(builder, source, options, &map, report) == MAPGEN_OK, source);
    next_stage(&watch, NULL);
    mapgen_map_free(map);
    mapgen_report_free(report);
    mapgen_options_free(options);
}

/* The table is one of our own, in the working folder, since the map's may be read-only. A
 * map's only layer is its tiles, whatever its name. */
static void rebuild(const char *source, const char *only_layer)
{
    mapgen_builder *builder = mapgen_builder_new();
    insist(builder, source);
    insist(!only_layer || symlink(only_layer, "only.png") == 0, source);
    write_text("map.json", only_layer ? "{\"layers\": {\"tiles\": \"only.png\"}}" : "{}");
    write_text("areas.csv", "id,name\nTILE_1,Before\n");
    time_open(builder, source, NULL);
    write_text("areas.csv", "id,name\nTILE_1,After\n");
    time_open(NULL, source, "a full build");
    time_open(builder, source, "a rebuild");
    mapgen_builder_free(builder);
}

int main(int argc, char **argv)
{
    insist(argc > 3, "stages SRC FOLDER LAYER...");
    stopwatch watch = {0};
    next_stage(&watch, "libpng's bare decoding");
    for (int i = 3; i < argc; i++) {
        decode(argv[i]);
    }
    build(argv[1], argv[2], &watch);
    rebuild(argv[1], argc == 4 ? argv[3] : NULL);
    return EXIT_SUCCESS;
}
