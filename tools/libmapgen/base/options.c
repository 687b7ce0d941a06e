#include "base/options.h"

#include "base/files.h"
#include "base/text.h"
#include "platform/platform.h"

#include <stdlib.h>

mapgen_options *mapgen_options_new(void)
{
    return calloc(1, sizeof(mapgen_options));
}

void mapgen_options_free(mapgen_options *options)
{
    if (options) {
        mg_pool_clear(&options->pool);
        free(options);
    }
}

void mapgen_options_set_files(mapgen_options *options, const mapgen_files *files)
{
    options->files = files;
}

mapgen_status mapgen_options_set_config(mapgen_options *options, const char *path)
{
    return mg_copy(&options->pool, &options->config, path);
}

mapgen_status mapgen_options_set_base(mapgen_options *options, const char *folder)
{
    return mg_copy(&options->pool, &options->base, folder);
}

mapgen_status mapgen_options_set_expected(mapgen_options *options, const char *path)
{
    return mg_copy(&options->pool, &options->expected, path);
}

mapgen_status mapgen_options_set_style(mapgen_options *options, const char *path)
{
    return mg_copy(&options->pool, &options->style, path);
}

mapgen_status mapgen_options_set_font(mapgen_options *options, const char *path)
{
    return mg_copy(&options->pool, &options->font, path);
}

void mapgen_options_set_threads(mapgen_options *options, int threads)
{
    options->threads = threads;
}

void mapgen_options_set_propose(mapgen_options *options, bool is_on)
{
    options->proposes = is_on;
}

void mapgen_options_set_prune(mapgen_options *options, bool is_on)
{
    options->prunes = is_on;
}

void mapgen_options_set_border_lines(mapgen_options *options, bool is_on)
{
    options->adds_border_lines = is_on;
}

void mapgen_options_set_mend(mapgen_options *options, bool is_on)
{
    options->mends = is_on;
}

mapgen_status mapgen_options_set_points(mapgen_options *options, const char *path)
{
    return mg_copy(&options->pool, &options->points, path);
}

void mapgen_options_set_replace(mapgen_options *options, bool is_on)
{
    options->replaces = is_on;
}

void mapgen_options_set_progress(mapgen_options *options, mapgen_progress_fn *progress,
                                 void *context)
{
    options->progress = progress;
    options->progress_context = context;
}

void mapgen_options_set_svg_host(mapgen_options *options, mapgen_svg_host_fn *host, void *context)
{
    options->svg_host = host;
    options->svg_host_context = context;
}

mapgen_status mapgen_options_set_svg_layer(mapgen_options *options, const char *name)
{
    return mg_copy(&options->pool, &options->svg_layer, name);
}

void mapgen_options_set_svg_size(mapgen_options *options, int pixels)
{
    options->svg_size = pixels;
}

const mapgen_options *mg_options(const mapgen_options *options)
{
    static const mapgen_options defaults = {0};
    return options ? options : &defaults;
}

int mg_options_threads(const mapgen_options *options)
{
    if (options && options->threads > 0) {
        return options->threads;
    }
    return mg_os_processor_count();
}

mapgen_status mg_options_list_files(mg_pool *pool, mg_strings *paths, const mapgen_options *options)
{
    options = mg_options(options);
    const char *const names[] = {options->style, options->font};
    for (int i = 0; i < MG_COUNT_OF(names); i++) {
        bool is_file = names[i] && mg_exists(options->files, names[i]) &&
                       !mg_is_folder(options->files, names[i]);
        MG_TRY(is_file ? mg_push_copy(pool, paths, names[i]) : MAPGEN_OK);
    }
    return MAPGEN_OK;
}

void mg_announce(const mapgen_options *options, const char *stage)
{
    if (options && options->progress) {
        options->progress(options->progress_context, stage);
    }
}
