/* libmapgen: from painted layers to the data of a territory game.
 *
 * - The library never prints, never exits and keeps no global state, but for handlers that it must
 *   give a libtiff older than 4.5. A call returns a status and adds what it has to say to a report.
 * - Text is UTF-8, but for the bytes of a path, which a message quotes as they are.
 * - No pointer may be NULL unless its comment allows it, but every `_free` accepts NULL. No call
 *   keeps an argument unless its comment says so.
 * - Any number of threads may share an object while all of them pass it as const. Otherwise it is
 *   for one thread at a time. Callbacks run on the caller's thread.
 * - Later versions only add: functions, enum values, and fields at the end of a struct. Take a
 *   status that you do not know for a failure. */
#ifndef MAPGEN_H
#define MAPGEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

#define MAPGEN_VERSION "1.1.0"
/* For #if: major * 10000 + minor * 100 + patch. */
#define MAPGEN_VERSION_NUMBER 10100

/* The version of the library in use, which may be newer than this header. */
const char *mapgen_version(void);

/* Every status but OK and NO_MEMORY comes with at least one error in the report. */
typedef enum mapgen_status {
    MAPGEN_OK = 0,
    MAPGEN_MAP_ERRORS = 1,   /* the files were read, but the map that they describe is wrong */
    MAPGEN_BAD_CALL = 2,     /* an argument makes no sense */
    MAPGEN_BAD_INPUT = 3,    /* a file cannot be read or parsed */
    MAPGEN_OVER_LIMIT = 4,   /* a file is past one of the limits below */
    MAPGEN_WRITE_FAILED = 5, /* an output cannot be written */
    MAPGEN_NO_MEMORY = 6
} mapgen_status;

/* Later versions may raise these. */
#define MAPGEN_MAX_SIDE 65535                    /* pixels */
#define MAPGEN_MAX_COLORS 500000                 /* in one layer */
#define MAPGEN_MAX_RUNS 50000000                 /* stretches of one colour in a layer's rows */
#define MAPGEN_MAX_TEXT_BYTES (64 * 1024 * 1024) /* map.json, areas.csv and the like */

/* ---- Findings ---- */

/* This one never grows. */
typedef enum mapgen_severity {
    MAPGEN_NOTE = 0,
    MAPGEN_WARNING = 1,
    MAPGEN_ERROR = 2
} mapgen_severity;

/* What to add to a map's files to take up a proposal. Only the library makes these. */
typedef struct mapgen_proposal {
    const char *file; /* "map.json" or "areas.csv", whatever the map calls its own */
    const char *key;  /* a top-level key, or a column in the row of the finding's first area */
    /* The cell, or the key's value as JSON. For "links" it is one or more items to append, with
     * commas between them. */
    const char *entry;
} mapgen_proposal;

/* Only the library makes these. The wording of the text, but for the code, may change. */
typedef struct mapgen_finding {
    mapgen_severity severity;
    const char *code;         /* stable, such as "coast-mismatch" */
    const char *message;      /* the file, the place, the cause and the remedy */
    const char *const *areas; /* the ids concerned */
    size_t area_count;
    bool has_place;
    int x, y;            /* a pixel, with y down */
    const char *subject; /* what a list of such findings calls this one, or NULL */
    const char *layer;   /* such as "provinces", if the cause is not among tiles and seas */
    double weight;       /* among findings of one code, more is worse */
    bool is_accepted;    /* by map.json, which makes it a note */
    const mapgen_proposal *proposal; /* or NULL */
} mapgen_finding;

typedef struct mapgen_report mapgen_report;

/* The caller owns the report. NULL when memory runs out. */
mapgen_report *mapgen_report_new(void);
void mapgen_report_free(mapgen_report *report);
/* Makes it as new, and so frees its findings and texts. Until then a report only grows. */
void mapgen_report_clear(mapgen_report *report);
size_t mapgen_report_size(const mapgen_report *report);
size_t mapgen_report_count(const mapgen_report *report, mapgen_severity severity);
/* The report owns the finding. NULL past the end. */
const mapgen_finding *mapgen_report_get(const mapgen_report *report, size_t index);

/* ---- Files in memory ---- */

/* Named buffers that stand in for the disk: see mapgen_options_set_files and
 * mapgen_batch_new_in_memory. A path has '/' between its parts and may use "." and "..". It starts
 * from the top folder, with or without a first '/'. Letter case counts, as on Linux. A folder
 * exists while it holds a file. */
typedef struct mapgen_files mapgen_files;

/* The caller owns the files. NULL when memory runs out. */
mapgen_files *mapgen_files_new(void);
void mapgen_files_free(mapgen_files *files);
/* Adds or replaces a file with a copy of the bytes, which may be NULL if `size` is 0. */
mapgen_status mapgen_files_put(mapgen_files *files, const char *path, const void *bytes,
                               size_t size, mapgen_report *report);
/* Does nothing if there is no such file. */
void mapgen_files_remove(mapgen_files *files, const char *path);
/* A file's bytes and then a NUL that `*size` does not count, or NULL if there is no such file. They
 * last until that file is replaced or removed. */
const void *mapgen_files_get(const mapgen_files *files, const char *path, size_t *size);
/* The path of the index-th file in byte order, which lasts as its bytes do. NULL past the end. */
const char *mapgen_files_path(const mapgen_files *files, size_t index);

/* ---- Options ---- */

typedef struct mapgen_options mapgen_options;

/* Called as each stage begins. `stage` is static text, in words that may change. */
typedef void mapgen_progress_fn(void *context, const char *stage);

/* The caller owns the options. NULL when memory runs out. Wherever they are taken, NULL stands for
 * the defaults, and those that do not bear on the call are passed over. */
mapgen_options *mapgen_options_new(void);
void mapgen_options_free(mapgen_options *options);
/* Has every input read from `files`, and none from the disk. NULL, the default, is the disk. The
 * options keep the pointer, and so does each map made with them. The files may be freed before
 * the map, unless one of the calls that read from where the map was is still to come:
 * mapgen_state_open with a path, mapgen_write_replay, mapgen_write_depfile or an HTML report. */
void mapgen_options_set_files(mapgen_options *options, const mapgen_files *files);
/* A map.json kept outside the source. Like the next two, it copies the path, and NULL unsets it. */
mapgen_status mapgen_options_set_config(mapgen_options *options, const char *path);
/* Borders that someone typed, which mapgen_open compares with the map's own: a CSV file, a TripleA
 * game or a Domination map. */
mapgen_status mapgen_options_set_expected(mapgen_options *options, const char *path);
/* A style file, or the name of a built-in style, for the backgrounds and for renderers. */
mapgen_status mapgen_options_set_style(mapgen_options *options, const char *path);
/* The folder of a Paradox game, from which the files that a mod leaves out are read. It copies the
 * path, and NULL unsets it. */
mapgen_status mapgen_options_set_base(mapgen_options *options, const char *folder);
/* A font file, whose letters renderers prefer to the built-in ones. */
mapgen_status mapgen_options_set_font(mapgen_options *options, const char *path);
/* The JSON that a style file overrides, as static text. */
const char *mapgen_default_style(void);
/* The JSON of the style "plain" or "chart", as static text. NULL for any other name. */
const char *mapgen_built_in_style(const char *name);
/* 0, the default, is one thread for each processor. Results never depend on it. */
void mapgen_options_set_threads(mapgen_options *options, int threads);
/* Whether mapgen_open proposes straits, canals and wrapping for a map that it builds without a list
 * of expected borders. By default it does not. */
void mapgen_options_set_propose(mapgen_options *options, bool is_on);
/* Whether mapgen_init drops the rows whose colour is gone. By default it does not. */
void mapgen_options_set_prune(mapgen_options *options, bool is_on);
/* Whether mapgen_init corrects the definition.csv of a Paradox map, and does nothing else. By
 * default it refuses such a map. */
void mapgen_options_set_mend(mapgen_options *options, bool is_on);
/* A table of the areas that mapgen_trace is to make. It copies the path, and NULL unsets it. */
mapgen_status mapgen_options_set_points(mapgen_options *options, const char *path);
/* Whether mapgen_trace replaces a map that its folder holds. By default it is refused. */
void mapgen_options_set_replace(mapgen_options *options, bool is_on);
/* Whether mapgen_write_dataset adds the table border_lines. By default it does so only for a map
 * that was loaded from a dataset with that table. */
void mapgen_options_set_border_lines(mapgen_options *options, bool is_on);
/* The options keep both. `progress` may be NULL. */
void mapgen_options_set_progress(mapgen_options *options, mapgen_progress_fn *progress,
                                 void *context);

/* Draws an SVG document of `width` by `height` pixels over white, and loads nothing that it refers
 * to but data: addresses. `pixels` are in reading order, as 0xRRGGBB; the top byte is ignored.
 * Gives NULL, or else why it could not, as text that lasts until its next call. */
typedef const char *mapgen_svg_host_fn(void *context, const char *svg, size_t size, int width,
                                       int height, uint32_t *pixels);

/* The library draws no SVG itself, so tracing one needs a host, which is called at most six times.
 * The options keep both pointers. */
void mapgen_options_set_svg_host(mapgen_options *options, mapgen_svg_host_fn *host, void *context);
/* The group of an SVG that has a shape for each area, several with commas between them, or "none"
 * to trace the drawing. The name is copied. With NULL, the default, the group is looked for. */
mapgen_status mapgen_options_set_svg_layer(mapgen_options *options, const char *name);
/* The longer side at which an SVG is drawn, from 16 to 7000 pixels. 0, the default, is 2000. */
void mapgen_options_set_svg_size(mapgen_options *options, int pixels);

/* ---- Maps ---- */

typedef struct mapgen_map mapgen_map;

/* Builds the map from a folder of layers or a layered file, or loads a dataset that mapgen
 * wrote, and checks it. The caller owns `*map`. It is NULL on failure, except that
 * MAPGEN_MAP_ERRORS may come with as much of the map as could be made. */
mapgen_status mapgen_open(const char *path, const mapgen_options *options, mapgen_map **map,
                          mapgen_report *report);
void mapgen_map_free(mapgen_map *map);

/* Keeps the decoded and the repaired layers of one build for the next. */
typedef struct mapgen_builder mapgen_builder;

/* The caller owns the builder. NULL when memory runs out. */
mapgen_builder *mapgen_builder_new(void);
void mapgen_builder_free(mapgen_builder *builder);
/* Gives just what mapgen_open would, but redoes only the stages whose inputs differ from those of
 * the builder's last call. The map does not depend on the builder, which may be NULL. */
mapgen_status mapgen_rebuild(mapgen_builder *builder, const char *path,
                             const mapgen_options *options, mapgen_map **map,
                             mapgen_report *report);

/* The two halves of mapgen_rebuild, for a caller who has work to start in between. The second takes
 * the same report, and comes before any change to the map. It does nothing to a map that it has
 * seen, or that could not be made whole. */
mapgen_status mapgen_rebuild_unchecked(mapgen_builder *builder, const char *path,
                                       const mapgen_options *options, mapgen_map **map,
                                       mapgen_report *report);
mapgen_status mapgen_check(mapgen_map *map, const mapgen_options *options, mapgen_report *report);

/* `path` lasts only as long as the call. */
typedef void mapgen_path_fn(void *context, const char *path);

/* Calls `each` with every file that mapgen_open would read, and with map.json and areas.csv even
 * if they are absent. It decodes no picture. After a failure the list may lack files. */
mapgen_status mapgen_list_inputs(const char *path, const mapgen_options *options,
                                 mapgen_path_fn *each, void *context, mapgen_report *report);

/* Straightens borders by at most `tolerance` pixels. Neighbours stay seamless. Call it before
 * anything else is made from the map. */
mapgen_status mapgen_simplify(mapgen_map *map, double tolerance, mapgen_report *report);
/* Gives the map's shapes the curves of the backgrounds in place of the steps of pixels. They stay
 * valid and seamless. Call it before anything else is made from the map. A map that was simplified
 * is refused, and simplifying a smooth one starts again from its pixels. */
mapgen_status mapgen_smooth(mapgen_map *map, mapgen_report *report);

typedef enum mapgen_quantity {
    MAPGEN_WIDTH = 0,
    MAPGEN_HEIGHT = 1,
    MAPGEN_TILES = 2,
    MAPGEN_SEAS = 3,
    MAPGEN_PROVINCES = 4,
    MAPGEN_REGIONS = 5,
    MAPGEN_CENTERS = 6,
    MAPGEN_COASTAL_TILES = 7,
    MAPGEN_ISLANDS = 8,
    MAPGEN_BORDERS = 9, /* pairs, links among them */
    MAPGEN_ARMY_MOVES = 10,
    MAPGEN_NAVY_MOVES = 11,
    MAPGEN_COASTS = 12,
    MAPGEN_POWERS = 13,
    MAPGEN_UNITS = 14
} mapgen_quantity;

/* 0 for a quantity that this version does not know. */
size_t mapgen_map_count(const mapgen_map *map, mapgen_quantity quantity);
/* The map owns its name. */
const char *mapgen_map_name(const mapgen_map *map);
/* The Paradox game whose files the map was built from, as static text. NULL for any other map. */
const char *mapgen_map_paradox_game(const mapgen_map *map);

/* ---- Output ---- */

/* Files that are written together or not at all. Each is prepared beside its place, and none
 * replaces a previous file before the commit. Freeing a batch discards what is not committed.
 * If a call fails after it has begun a file, the commit is refused. A commit that fails has
 * replaced nothing, unless the system refused a rename after others had been made. */
typedef struct mapgen_batch mapgen_batch;

/* The caller owns the batch. NULL when memory runs out. */
mapgen_batch *mapgen_batch_new(void);
/* The same, but its commit puts the outputs among `files`, which must outlive it, and it never
 * touches the disk. They may be the files that the map is read from. */
mapgen_batch *mapgen_batch_new_in_memory(mapgen_files *files);
void mapgen_batch_free(mapgen_batch *batch);
mapgen_status mapgen_batch_commit(mapgen_batch *batch, mapgen_report *report);
/* The path of the index-th file, which the batch owns. NULL past the end. */
const char *mapgen_batch_path(const mapgen_batch *batch, size_t index);

/* Whether the extension names a dataset format: .db, .sqlite, .gpkg, .json or .geojson. */
mapgen_status mapgen_check_dataset_path(const char *path, mapgen_report *report);
mapgen_status mapgen_write_dataset(const mapgen_map *map, const char *path,
                                   const mapgen_options *options, mapgen_batch *batch,
                                   mapgen_report *report);
/* The same, but it may return at once and write on another thread. The commit then waits for that,
 * and tells of any failure. Until the batch is committed or freed, the map may be read and checked,
 * but not changed or freed. */
mapgen_status mapgen_start_dataset(const mapgen_map *map, const char *path,
                                   const mapgen_options *options, mapgen_batch *batch,
                                   mapgen_report *report);
/* tilemap.png, and provincemap.png and regionmap.png if the map has provinces and regions. */
mapgen_status mapgen_write_backgrounds(const mapgen_map *map, const char *folder,
                                       const mapgen_options *options, mapgen_batch *batch,
                                       mapgen_report *report);

/* Opens a map as mapgen_open does, and adds its interactive page, a .html file. Errors in the map
 * are reported and shown on the page; they give MAPGEN_MAP_ERRORS only if no map could be made. */
mapgen_status mapgen_write_preview(const char *source, const mapgen_options *options,
                                   const char *path, mapgen_batch *batch, mapgen_report *report);

/* The same page for a map that is open. It shows every finding that the report holds. */
mapgen_status mapgen_write_page(const mapgen_map *map, const char *path, mapgen_batch *batch,
                                mapgen_report *report);

/* The data of that page alone, as JSON, for the studio. Its form may change with any version. */
mapgen_status mapgen_write_page_data(const mapgen_map *map, const char *path, mapgen_batch *batch,
                                     mapgen_report *report);

/* Rules for make, which say that `target` depends on each file that the map was read from. */
mapgen_status mapgen_write_depfile(const mapgen_map *map, const char *path, const char *target,
                                   mapgen_batch *batch, mapgen_report *report);

/* JSON Schemas for map.json, a state, a style and a .json dataset, and the dataset's TypeScript
 * types. */
mapgen_status mapgen_write_schemas(const char *folder, mapgen_batch *batch, mapgen_report *report);

/* ---- Comparing maps ---- */

typedef struct mapgen_diff mapgen_diff;

/* The caller owns `*diff`, which is NULL on failure. Both maps must outlive it. */
mapgen_status mapgen_compare(const mapgen_map *old_map, const mapgen_map *new_map,
                             mapgen_diff **diff, mapgen_report *report);
void mapgen_diff_free(mapgen_diff *diff);
/* The number of differences. */
size_t mapgen_diff_size(const mapgen_diff *diff);
/* The differences in words, which the diff owns. NULL past the end. Names in a line are as they
 * were typed, control characters included. */
const char *mapgen_diff_line(const mapgen_diff *diff, size_t index);
/* The diff owns `*json`. */
mapgen_status mapgen_diff_json(mapgen_diff *diff, const char **json);

/* ---- Exports ---- */

/* The name of the index-th format that mapgen_export writes, as static text. NULL past the end. */
const char *mapgen_export_format(size_t index);
/* `path` is a file or a folder, as the format needs. What it cannot carry is reported. */
mapgen_status mapgen_export(const mapgen_map *map, const char *format, const char *path,
                            const mapgen_options *options, mapgen_batch *batch,
                            mapgen_report *report);

/* ---- Reports ---- */

/* `line` has no line break of its own, may hold any text that a user typed, and lasts only as long
 * as the call. */
typedef void mapgen_line_fn(void *context, const char *line);

/* The short form of the findings that are at least that severe, with the worst last. Errors come
 * one by one; many warnings or notes of one code make one line. */
mapgen_status mapgen_report_digest(const mapgen_report *report, mapgen_severity least,
                                   mapgen_line_fn *each, void *context);

typedef enum mapgen_report_form {
    MAPGEN_TEXT_REPORT = 0,
    MAPGEN_FULL_TEXT_REPORT = 1, /* with a line for every finding */
    MAPGEN_JSON_REPORT = 2,
    MAPGEN_HTML_REPORT = 3 /* reads the layers again, for its pictures */
} mapgen_report_form;

/* `map` is what mapgen_open gave with this report, so perhaps NULL. The report owns `*text`. */
mapgen_status mapgen_report_text(mapgen_report *report, const mapgen_map *map,
                                 mapgen_report_form form, const char **text);
mapgen_status mapgen_write_report(mapgen_report *report, const mapgen_map *map,
                                  mapgen_report_form form, const char *path, mapgen_batch *batch);

/* ---- Starting a map ---- */

/* Adds to the batch a map.json if the source has none, and an areas.csv in which every shape has
 * a row with its id, unless that is so already. The note "table-changed" counts the rows.
 * Errors in the map are reported only if they stop it: mapgen_open finds those that remain. */
mapgen_status mapgen_init(const char *source, const mapgen_options *options, mapgen_batch *batch,
                          mapgen_report *report);
/* Adds to the batch the source's map.json with the links that make the map agree with the list of
 * mapgen_options_set_expected, unless it needs none. Otherwise it is like mapgen_open: `*map` and
 * the findings are those of the map as it will be after the commit, with a note for each change
 * and the warning "not-adopted" if differences remain. With errors, nothing is added. */
mapgen_status mapgen_adopt(const char *source, const mapgen_options *options, mapgen_map **map,
                           mapgen_batch *batch, mapgen_report *report);
/* Adds transparent layers, map.json and areas.csv. It is refused if any of them exists. */
mapgen_status mapgen_init_blank(const char *folder, int width, int height, mapgen_batch *batch,
                                mapgen_report *report);
/* The same, but one sea covers the sheet, so that it builds and mapgen_reshape can draw on it. */
mapgen_status mapgen_init_sea(const char *folder, int width, int height, mapgen_batch *batch,
                              mapgen_report *report);
/* Finds the areas in a picture that was drawn for people, and adds a folder that mapgen_open
 * builds: layers, map.json, areas.csv, the picture as art, and traced.png, which shows the result.
 * Each doubt is a finding. Faults in the table of points give MAPGEN_MAP_ERRORS, and no files. */
mapgen_status mapgen_trace(const char *picture, const char *folder, const mapgen_options *options,
                           mapgen_batch *batch, mapgen_report *report);

/* Changes the shapes of a built map, and adds those of its layers, areas.csv and map.json that must
 * follow. `change` is JSON, such as {"tool": "merge", "areas": ["TILE_1", "TILE_2"]}. A layer that
 * is no plain PNG stays as it is, and a new PNG takes its place in the map's folder. */
mapgen_status mapgen_reshape(const mapgen_map *map, const char *change, mapgen_batch *batch,
                             mapgen_report *report);
/* Adds a folder of layers, map.json and areas.csv that builds to a loaded dataset, so that it can
 * be edited. It is refused if any of them exists. */
mapgen_status mapgen_write_source(const mapgen_map *map, const char *folder, mapgen_batch *batch,
                                  mapgen_report *report);

/* Adds the files of a zip, in `folder`. One that is too large or leaves the folder is refused. */
mapgen_status mapgen_unzip(const char *path, const char *folder, const mapgen_options *options,
                           mapgen_batch *batch, mapgen_report *report);
mapgen_status mapgen_write_zip(const mapgen_files *files, const char *path, mapgen_batch *batch,
                               mapgen_report *report);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

/* These come last because they use the types above. Each may also be included alone. */
#include "mapgen_map.h"
#include "mapgen_render.h"

#endif
