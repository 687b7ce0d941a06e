#include "guard.h"

#include "file_access.h"
#include "gdal_errors.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <errno.h>
#include <gdal.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <ogr_srs_api.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* The drivers for files that hold their own data. The rest are removed, and with them all that
 * describe a service or other files (WFS, VRT), talk to a database or run a program (GPSBabel). */
static const char *const kept_drivers[] = {
    "AVCE00",   "CAD",          "CSV",        "DGN",         "DXF",        "ESRI Shapefile",
    "ESRIJSON", "FlatGeobuf",   "Geoconcept", "GeoJSON",     "GeoJSONSeq", "GeoRSS",
    "GML",      "GPKG",         "Idrisi",     "JML",         "JSONFG",     "KML",
    "LIBKML",   "MapInfo File", "MapML",      "MBTiles",     "MEM",        "Memory",
    "MVT",      "ODS",          "OGR_GMT",    "OpenFileGDB", "OSM",        "PDF",
    "PGDUMP",   "PMTiles",      "S57",        "SQLite",      "SXF",        "TopoJSON",
    "XLSX"};

/* These win over the environment and over GDAL's own configuration files. */
static const char *const settings[][2] = {
    {"GDAL_DRIVER_PATH", "disable"},
    {"GDAL_PYTHON_DRIVER_PATH", "disable"},
    {"GDAL_PAM_ENABLED", "NO"},
    {"CPL_TMPDIR", "/vsimem"},
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},
    /* SQLite goes through file_access.c, and gets none of the virtual tables that open files. */
    {"SQLITE_USE_OGR_VFS", "YES"},
    {"SPATIALITE_LOAD", "NO"},
    {"OGR_SQLITE_STATIC_VIRTUAL_OGR", "NO"},
    {"OGR_SQLITE_LOAD_EXTENSIONS", ""},
    {"GML_DOWNLOAD_WFS_SCHEMA", "NO"},
    {"GML_DOWNLOAD_SCHEMA", "NO"},
    {"GML_SKIP_RESOLVE_ELEMS", "ALL"},
    {"LIBKML_RESOLVE_STYLE", "NO"},
    {"LIBKML_EXTERNAL_STYLE", "NO"},
    /* What is written must not depend on the time or on chance. */
    {"OGR_CURRENT_DATE", "1980-01-01T00:00:00.000Z"},
    {"OPENFILEGDB_REPRODUCIBLE_UUID", "YES"},
};

#define FORBID(call)                                                                               \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),                                               \
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM)

/* A seccomp filter, which also binds every library that GDAL calls. On a kernel without seccomp,
 * the other measures in this file still hold. */
static void forbid_sockets_and_programs(void)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
#ifdef SYS_socketcall
        FORBID(SYS_socketcall),
#endif
        FORBID(SYS_socket),
        FORBID(SYS_execve),
        FORBID(SYS_execveat),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {MG_COUNT_OF(steps), steps};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

static CPLHTTPResult *refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_context, CPLHTTPFetchWriteFunc take,
                                   void *take_context, void *context)
{
    (void)options, (void)progress, (void)progress_context;
    (void)take, (void)take_context, (void)context;
    CPLError(CE_Warning, CPLE_AppDefined, "%s was not fetched, since mapgen works offline", url);
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("mapgen works offline");
    return result;
}

/* SQLite calls this for each database that anyone opens. A view in an input file is untrusted code,
 * and may never finish. PROJ's own database needs its views, and GDAL's outputs their triggers. */
static int disable_views_and_triggers(sqlite3 *database, char **error, const void *routines)
{
    (void)error, (void)routines;
    const char *path = sqlite3_db_filename(database, "main");
    if (path && (strstr(path, "/vsizip/") || file_access_allows(path))) {
        sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
        sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
        sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
        sqlite3_limit(database, SQLITE_LIMIT_ATTACHED, 0);
    }
    return SQLITE_OK;
}

static bool is_kept(GDALDriverH driver)
{
    for (int i = 0; i < MG_COUNT_OF(kept_drivers); i++) {
        if (strcmp(kept_drivers[i], GDALGetDriverShortName(driver)) == 0) {
            return true;
        }
    }
    return false;
}

static void register_kept_drivers(void)
{
    GDALAllRegister();
    for (int i = GDALGetDriverCount() - 1; i >= 0; i--) {
        GDALDriverH driver = GDALGetDriver(i);
        if (!is_kept(driver)) {
            GDALDeregisterDriver(driver);
            GDALDestroyDriver(driver);
        }
    }
}

mapgen_status guard_start(void)
{
    forbid_sockets_and_programs();
    gdal_errors_start();
    for (int i = 0; i < MG_COUNT_OF(settings); i++) {
        CPLSetThreadLocalConfigOption(settings[i][0], settings[i][1]);
    }
    CPLHTTPSetFetchCallback(refuse_fetch, NULL);
    OSRSetPROJEnableNetwork(FALSE);
    if (sqlite3_auto_extension((void (*)(void))disable_views_and_triggers) != SQLITE_OK) {
        return MAPGEN_NO_MEMORY;
    }
    register_kept_drivers();
    return file_access_start();
}

void guard_stop(void)
{
    GDALDestroyDriverManager();
    sqlite3_reset_auto_extension();
}
