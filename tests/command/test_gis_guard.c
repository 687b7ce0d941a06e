/* Vector files and coordinate systems from a stranger, as `outline` and `export` read them. Every
 * address is that of a listener which the test opens on the loopback interface. */
#include "support/formats.h"

#include <arpa/inet.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#define SQUARE                                                                                     \
    "\"features\": [{\"type\": \"Feature\", \"properties\": {\"name\": \"Square\"}, "              \
    "\"geometry\": "                                                                               \
    "{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [9, 0], [9, 9], [0, 9], [0, 0]]]}}]"

typedef struct listener {
    int socket;
    struct sockaddr_in address;
    const char *url;
} listener;

static listener start_listening(void)
{
    listener ear = {.socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                    .address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof ear.address;
    assert_int_equal(bind(ear.socket, (struct sockaddr *)&ear.address, size), 0);
    assert_int_equal(listen(ear.socket, 64), 0);
    assert_int_equal(getsockname(ear.socket, (struct sockaddr *)&ear.address, &size), 0);
    ear.url = text_of("http://127.0.0.1:%d/a", ntohs(ear.address.sin_port));
    /* A call that did get through would come straight here, and not wait long for an answer. */
    setenv("no_proxy", "*", 1);
    setenv("GDAL_HTTP_TIMEOUT", "1", 1);
    return ear;
}

/* It ends by calling the listener itself, to show that a call would have been heard. */
static void assert_nobody_called(listener ear)
{
    assert_int_equal(accept(ear.socket, NULL, NULL), -1);
    int caller = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(caller, (struct sockaddr *)&ear.address, sizeof ear.address), 0);
    int call = accept(ear.socket, NULL, NULL);
    assert_true(call >= 0);
    close(call);
    close(caller);
    close(ear.socket);
}

static const char *outline(int exit_code, const char *arguments)
{
    return run_expecting(exit_code, text_of("outline %s -o made --size 128 --force", arguments));
}

/* Gives the table of a map made with the names in a file. */
static const char *names_from(const char *arguments)
{
    outline(0, text_of("%s --name-field name", arguments));
    return read_bytes("made/areas.csv", NULL);
}

/* Exports two tiles, Westmark and Ostmark. */
static void make_vector(const char *path)
{
    paint("map/TILES.png", "ab\n");
    write_text("map/areas.csv", "color,name\n#610000,Westmark\n#620000,Ostmark\n");
    write_text("map/map.json",
               "{\"georeference\": {\"crs\": \"EPSG:4326\", \"extent\": [0, 0, 8, 4]}}");
    run_expecting(0, text_of("export map -o %s", path));
}

static void add_to_zip(const char *path, const char *name, const void *bytes, size_t size)
{
    zip_t *archive = zip_open(path, ZIP_CREATE, NULL);
    add_zip_entry(archive, name, bytes, size);
    assert_int_equal(zip_close(archive), 0);
}

static sqlite3 *open_and_run(const char *path, const char *sql)
{
    sqlite3 *database;
    assert_int_equal(sqlite3_open(path, &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    return database;
}

static void test_common_formats_are_read_and_nothing_is_left_beside_them(void **state)
{
    (void)state;
    const char *const formats[] = {"shp", "gpkg", "geojson", "fgb", "kml", "kmz", "gml", "tab"};
    for (int i = 0; i < 8; i++) {
        const char *path = text_of("%s/a.%s", formats[i], formats[i]);
        make_vector(path);
        unlink("gml/a.xsd"); /* without a schema, GDAL would save the one that it works out */
        int count = count_files(formats[i]);
        assert_contains(names_from(path), "Ostmark");
        assert_int_equal(count_files(formats[i]), count);
    }
}

static void test_a_zip_is_searched_to_any_depth(void **state)
{
    (void)state;
    make_vector("a.shp");
    const char *const parts[] = {"a.shp", "a.shx", "a.dbf", "a.prj"};
    for (int i = 0; i < 4; i++) {
        size_t size;
        const char *bytes = read_bytes(parts[i], &size);
        add_to_zip("world {1}.ZIP", text_of("data/2024/%s", parts[i]), bytes, size);
    }
    add_to_zip("world {1}.ZIP", "__MACOSX/data/2024/._a.shp", "junk", 4);
    assert_contains(names_from("'world {1}.ZIP'"), "Ostmark");
}

static void test_a_zip_bomb_is_refused(void **state)
{
    (void)state;
    size_t size = 129 << 20;
    add_to_zip("bomb.zip", "a.geojson", scratch_memory(size), size);
    assert_contains(outline(2, "bomb.zip"), "more than 200 times its size");
}

static void test_a_path_is_only_ever_a_local_file(void **state)
{
    (void)state;
    listener ear = start_listening();
    const char *const forms[] = {"", "/vsicurl/", "/vsizip//vsicurl/", "WFS:", "GeoJSON:"};
    for (int i = 0; i < 5; i++) {
        assert_contains(outline(2, text_of("%s%s", forms[i], ear.url)), "no file on this computer");
    }
    assert_contains(outline(2, "GPSBabel:gpx:a"), "no file on this computer");
    assert_int_equal(mkfifo("pipe.geojson", 0600), 0);
    assert_contains(outline(2, "pipe.geojson"), "pipe.geojson");

    const char *odd_name = text_of("WFS:%s.geojson", ear.url);
    write_text(odd_name, "{\"type\": \"FeatureCollection\", " SQUARE "}");
    assert_contains(names_from(odd_name), "Square");
    assert_nobody_called(ear);
}

static void test_files_that_point_elsewhere_are_not_followed(void **state)
{
    (void)state;
    listener ear = start_listening();
    make_vector("private.geojson");
    const char *vrt = "<OGRVRTDataSource><OGRVRTLayer name=\"areas\"><SrcDataSource>%s"
                      "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>";
    const char *const texts[] = {
        text_of(vrt, "private.geojson"), text_of(vrt, text_of("/vsicurl/%s", ear.url)),
        text_of("<OGRWFSDataSource><URL>%s</URL></OGRWFSDataSource>", ear.url)};
    for (int i = 0; i < 3; i++) {
        write_text("a.vrt", texts[i]);
        write_text("a.gml", texts[i]);
        unlink("a.zip");
        add_to_zip("a.zip", "inner/a.geojson", texts[i], strlen(texts[i]));
        assert_contains(outline(2, "a.vrt"), "is not followed");
        assert_contains(outline(2, "a.gml"), "[unreadable-vector]");
        assert_contains(outline(2, "a.zip"), "[unreadable-vector]");
    }
    assert_nobody_called(ear);
}

static void test_links_in_a_file_are_not_fetched(void **state)
{
    (void)state;
    listener ear = start_listening();
    write_text("a.geojson",
               text_of("{\"type\": \"FeatureCollection\", \"crs\": {\"type\": \"link\", "
                       "\"properties\": {\"href\": \"%s\"}}, " SQUARE "}",
                       ear.url));
    assert_contains(outline(0, "a.geojson"), "was not fetched");

    setenv("GML_SKIP_RESOLVE_ELEMS", "NONE", 1);
    write_text("a.gml",
               text_of("<wfs:FeatureCollection xmlns:wfs=\"http://www.opengis.net/wfs\" "
                       "xmlns:gml=\"http://www.opengis.net/gml\" xmlns:a=\"a\" xsi:schemaLocation="
                       "\"a %s?SERVICE=WFS&amp;VERSION=1.0.0&amp;REQUEST=DescribeFeatureType&amp;"
                       "TYPENAME=a:b\"><gml:featureMember><a:b><a:name>Square</a:name>"
                       "<a:c xlink:href=\"%s#c\"/><a:g><gml:Polygon srsName=\"EPSG:4326\">"
                       "<gml:outerBoundaryIs><gml:LinearRing><gml:coordinates>0,0 9,0 9,9 0,9 0,0"
                       "</gml:coordinates></gml:LinearRing></gml:outerBoundaryIs></gml:Polygon>"
                       "</a:g></a:b></gml:featureMember></wfs:FeatureCollection>",
                       ear.url, ear.url));
    assert_contains(names_from("a.gml"), "Square");
    unsetenv("GML_SKIP_RESOLVE_ELEMS");
    assert_nobody_called(ear);
}

static void test_a_file_reaches_only_its_own_sidecars(void **state)
{
    (void)state;
    make_vector("private/a.shp");
    make_vector("gift/a.shp");
    unlink("gift/a.dbf");
    assert_int_equal(symlink("../private/a.dbf", "gift/a.dbf"), 0);
    assert_contains(names_from("private/a.shp"), "Ostmark");
    assert_contains(outline(2, "gift/a.shp --name-field name"), "field");
    assert_contains(outline(2, "gift --name-field name"), "field");
}

static void test_a_database_runs_no_view(void **state)
{
    (void)state;
    make_vector("a.gpkg");
    sqlite3_close(open_and_run("a.gpkg",
                               "ALTER TABLE areas RENAME TO hidden; CREATE VIEW areas AS WITH "
                               "RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE "
                               "i < 2) SELECT hidden.* FROM n, hidden"));
    assert_contains(outline(2, "a.gpkg"), "view");
    size_t size;
    const char *bytes = read_bytes("a.gpkg", &size);
    add_to_zip("a.zip", "a.gpkg", bytes, size);
    assert_contains(outline(2, "a.zip"), "view");
}

static void test_a_database_opens_no_file_as_a_virtual_table(void **state)
{
    (void)state;
    make_vector("private.shp");
    const char *sql =
        "CREATE TABLE geometry_columns (f_table_name, f_geometry_column, "
        "geometry_type, coord_dimension, srid, geometry_format);"
        "INSERT INTO geometry_columns VALUES ('v', 'Geometry', 6, 2, 0, 'SpatiaLite');"
        "PRAGMA writable_schema = ON;"
        "INSERT INTO sqlite_master VALUES ('table', 'v', 'v', 0, "
        "'CREATE VIRTUAL TABLE v USING VirtualShape(private, UTF-8, 4326)')";
    sqlite3_close(open_and_run("a.sqlite", sql));
    outline(2, "a.sqlite --source-crs EPSG:4326");
}

static void test_a_database_in_use_is_left_as_it_is(void **state)
{
    (void)state;
    make_vector("gis/a.gpkg");
    sqlite3 *editor = open_and_run("gis/a.gpkg", "PRAGMA journal_mode = WAL; CREATE TABLE t (a)");
    sqlite3_db_config(editor, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(editor);
    /* GDAL 3.4 cannot read it untouched, so there it is refused. */
    outcome result = run("outline gis/a.gpkg -o made --size 128");
    assert_contains(result.err, result.exit_code == 0 ? "[open-database]" : "in WAL mode");
    assert_contains(result.err, "Close it in the program that has it open");
    assert_true(exists("gis/a.gpkg-wal"));
}

static void test_where_is_an_expression_in_every_format(void **state)
{
    (void)state;
    const char *const paths[] = {"a.gpkg", "a.shp"};
    for (int i = 0; i < 2; i++) {
        make_vector(paths[i]);
        const char *table = names_from(text_of("%s --where \"name ILIKE 'ost%%'\"", paths[i]));
        assert_contains(table, "Ostmark");
        assert_lacks(table, "Westmark");
        assert_contains(outline(2, text_of("%s --where 'sqlite_version() > 0'", paths[i])),
                        "[bad-where]");
        assert_contains(outline(2, text_of("%s --where '1 = 1; SELECT 1'", paths[i])),
                        "[bad-where]");
        assert_contains(outline(2, text_of("%s --where 'nme = 1'", paths[i])), "id, kind, name");
    }
}

static void test_a_damaged_file_is_not_read_in_part(void **state)
{
    (void)state;
    make_vector("a.shp");
    size_t size;
    const char *bytes = read_bytes("a.shp", &size);
    write_bytes("a.shp", bytes, size - 20);
    const char *said = outline(2, "a.shp");
    assert_contains(said, "a.shp: cannot be read to its end");
    assert_lacks(said, "ERROR"); /* as GDAL itself would print it */
}

static void test_a_crs_names_no_file_and_no_address(void **state)
{
    (void)state;
    listener ear = start_listening();
    make_vector("a.shp");
    write_text("init", "<a> +proj=longlat +datum=WGS84 <>\n");
    setenv("PROJ_NETWORK", "ON", 1);
    setenv("PROJ_NETWORK_ENDPOINT", ear.url, 1);
    const char *config = "{\"georeference\": {\"crs\": \"%s\", \"extent\": [-99, 40, -98, 41]}}";
    const char *const texts[] = {ear.url,
                                 text_of("/vsicurl/%s", ear.url),
                                 "a.prj",
                                 "ESRI::a.prj",
                                 "+proj=longlat +init=./init:a",
                                 text_of("+proj=longlat +nadgrids=%s", ear.url)};
    for (int i = 0; i < 6; i++) {
        write_text("map/map.json", text_of(config, texts[i]));
        assert_contains(run_expecting(2, "export map -o b.kml"), "[bad-crs]");
    }
    /* For this datum PROJ would fetch a grid. */
    write_text("map/map.json", text_of(config, "EPSG:4267"));
    run_expecting(0, "export map -o b.kml");
    unsetenv("PROJ_NETWORK");
    assert_nobody_called(ear);
}

static void test_no_plugin_is_loaded(void **state)
{
    (void)state;
    make_vector("a.gpkg");
    write_text("plugins/ogr_Trap.so", "no library");
    /* The dynamic linker lists each library that it is asked for. */
    assert_int_equal(system("GDAL_DRIVER_PATH=plugins LD_DEBUG=files "
                            "OGR_SQLITE_LOAD_EXTENSIONS=plugins/ogr_Trap.so '" MAPGEN_COMMAND
                            "' outline a.gpkg -o made --size 128 >said 2>&1"),
                     0);
    const char *said = read_bytes("said", NULL);
    assert_contains(said, "libgdal");
    assert_lacks(said, "ogr_Trap");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_common_formats_are_read_and_nothing_is_left_beside_them),
        TEST(test_a_zip_is_searched_to_any_depth),
        TEST(test_a_zip_bomb_is_refused),
        TEST(test_a_path_is_only_ever_a_local_file),
        TEST(test_files_that_point_elsewhere_are_not_followed),
        TEST(test_links_in_a_file_are_not_fetched),
        TEST(test_a_file_reaches_only_its_own_sidecars),
        TEST(test_a_database_runs_no_view),
        TEST(test_a_database_opens_no_file_as_a_virtual_table),
        TEST(test_a_database_in_use_is_left_as_it_is),
        TEST(test_where_is_an_expression_in_every_format),
        TEST(test_a_damaged_file_is_not_read_in_part),
        TEST(test_a_crs_names_no_file_and_no_address),
        TEST(test_no_plugin_is_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
