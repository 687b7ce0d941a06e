/* mapgen outline: its flags and its help. mapgen-gdal runs it. */
#include "outline.h"

#include "command.h"

static const flag flags[OUTLINE_FLAG_COUNT] = {
    [OUTLINE_OUTPUT] = {"output", 'o', "DIR", "the folder to write"},
    [OUTLINE_LAYER] = {"layer", 0, "NAME", "the layer to read; by default the first of polygons"},
    [OUTLINE_WHERE] = {"where", 0, "SQL", "the features to play on; the rest are scenery"},
    [OUTLINE_SOURCE_CRS] = {"source-crs", 0, "CRS", "the file's coordinate system, if it has none"},
    [OUTLINE_CRS] = {"crs", 0, "CRS", "the projection; by default an equal-area one"},
    [OUTLINE_EXTENT] = {"extent", 0, "W,S,E,N", "the edges, in the units of --crs or in degrees"},
    [OUTLINE_SIZE] = {"size", 0, "PX", "the longer side (2048), or both as in 1600x900"},
    [OUTLINE_SIMPLIFY] = {"simplify", 0, "PX", "round off detail finer than this, 0 to 10 (1)"},
    [OUTLINE_NAME_FIELD] = {"name-field", 0, "F", "the field that names a feature"},
    [OUTLINE_COUNTRY_FIELD] = {"country-field", 0, "F", "the field that names its country"},
    [OUTLINE_PROVINCE_FIELD] = {"province-field", 0, "F", "the field that names its province"},
    [OUTLINE_REGION_FIELD] = {"region-field", 0, "F", "the field that names its region"},
    [OUTLINE_TILES] = {"tiles", 0, "N", "merge small neighbours until about N remain"},
    [OUTLINE_SEAS] = {"seas", 0, "N", "cut the water into about N seas (4 to 20)"},
    [OUTLINE_PROVINCES] = {"provinces", 0, "N", "group the tiles into about N provinces"},
    [OUTLINE_REGIONS] = {"regions", 0, "N", "group the provinces into about N regions"},
    [OUTLINE_CENTERS] = {"centers", 0, "N", "spread N centers (two for every five tiles)"},
    [OUTLINE_POWERS] = {"powers", 0, "N", "give N powers homes and units (2 to 7)"},
    [OUTLINE_SEED] = {"seed", 0, "N", "another number gives another map (1)"},
    [OUTLINE_NAME] = {"name", 0, "TEXT", "the map's title; by default the folder's"},
    [OUTLINE_FORCE] = {"force", 0, NULL, "replace the layers and tables that DIR has"},
    [OUTLINE_QUIET] = {"quiet", 'q', NULL, "print only errors"},
};

static int run(const argument *arguments, int count)
{
    return run_helper(&outline_command, arguments, count, "`mapgen outline`");
}

const command outline_command = {
    .name = "outline",
    .usage = "VECTOR -o DIR [options]",
    .summary = "make starter layers from real geography",
    .details =
        "Turns the polygons of a Shapefile, GeoPackage, GeoJSON or other vector file into a map "
        "that builds at once: six layers, names, seas, centers and powers, with an overlay of the "
        "countries' borders and a layered OpenRaster file to paint in. Defaults are in brackets; 0 "
        "seas, provinces, regions, centers or powers leaves them out.",
    .examples = "  mapgen outline districts.zip -o city/\n"
                "  mapgen outline world.gpkg -o japan/ --where \"admin = 'Japan'\" --tiles 40\n"
                "  mapgen outline world.gpkg -o europe/ --extent -11,34,42,66 --tiles 70",
    .flags = flags,
    .flag_count = MG_COUNT_OF(flags),
    .run = run,
};
