/* What must hold for the files that the library writes, whatever text it was given. */
#include "base/files.h"
#include "fuzz/fuzz.h"
#include "support/support.h"

#include <cJSON.h>
#include <expat.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>

static mg_bytes contents_of(mg_pool *pool, const char *path)
{
    mapgen_report *report = mapgen_report_new();
    mg_bytes bytes;
    REQUIRE(mg_read_file(pool, &bytes, MG_DISK, path, MAPGEN_MAX_TEXT_BYTES, report) == MAPGEN_OK);
    mapgen_report_free(report);
    return bytes;
}

static bool is_json(mg_bytes text)
{
    cJSON *tree = cJSON_ParseWithOpts(text.at, NULL, true);
    bool is_parsed = tree != NULL;
    cJSON_Delete(tree);
    return is_parsed && mg_is_utf8(text.at, text.size);
}

static bool is_xml(mg_bytes text)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    REQUIRE(parser);
    bool is_parsed = XML_Parse(parser, text.at, (int)text.size, true) == XML_STATUS_OK;
    XML_ParserFree(parser);
    return is_parsed;
}

static int judge_file(const char *path, const struct stat *facts, int type, struct FTW *walk)
{
    (void)facts;
    (void)walk;
    const char *extension = type == FTW_F ? mg_path_extension(path) : "";
    mg_pool pool = {0};
    if (strcmp(extension, ".json") == 0) {
        REQUIRE(is_json(contents_of(&pool, path)));
    } else if (strcmp(extension, ".svg") == 0 || strcmp(extension, ".xml") == 0) {
        REQUIRE(is_xml(contents_of(&pool, path)));
    }
    mg_pool_clear(&pool);
    return remove(path);
}

void judge_outputs(mapgen_batch *batch, mapgen_report *report)
{
    REQUIRE(mapgen_batch_commit(batch, report) == MAPGEN_OK);
    REQUIRE(!exists("out") || nftw("out", judge_file, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

bool store(const mapgen_map *map, const char *path, mapgen_report *report)
{
    mapgen_batch *batch = mapgen_batch_new();
    bool is_written = judge(mapgen_write_dataset(map, path, NULL, batch, report), report);
    REQUIRE(!is_written || mapgen_batch_commit(batch, report) == MAPGEN_OK);
    mapgen_batch_free(batch);
    return is_written;
}

bool have_same_dataset(const mapgen_map *map, const mapgen_map *other, mapgen_report *report)
{
    REQUIRE(store(map, "first.json", report) && store(other, "second.json", report));
    mg_pool pool = {0};
    mg_bytes first = contents_of(&pool, "first.json");
    bool is_same = strcmp(first.at, contents_of(&pool, "second.json").at) == 0;
    mg_pool_clear(&pool);
    return is_same;
}
