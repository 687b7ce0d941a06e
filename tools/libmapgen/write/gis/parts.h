/* What the files of this folder share. */
#ifndef MG_GIS_PARTS_H
#define MG_GIS_PARTS_H

#include "write/export/export.h"
#include "write/gis/gis.h"

typedef struct mg_gis_export {
    mg_export job;
    const mg_gis_format *format;
    const mg_gis_driver *driver;
} mg_gis_export;

/* ---- spelling.c ---- */

/* If `*text` has to change, it becomes a copy that the pool owns. */
mapgen_status mg_spell_for_xml(mg_pool *pool, const char **text);
mapgen_status mg_spell_on_one_line(mg_pool *pool, const char **text);
/* Leaves letters of any script and digits, with underscores for the rest. */
mapgen_status mg_spell_plainly(mg_pool *pool, const char **text);

/* ---- fields.c ---- */

typedef struct mg_gis_fields mg_gis_fields;

/* The job's pool owns `*fields`. */
mapgen_status mg_gis_add_fields(mg_gis_export *work, mg_gis_fields **fields);
mapgen_status mg_gis_add_area(mg_gis_export *work, mg_gis_fields *fields, int area);
/* Reports the names and the values that had to change. */
mapgen_status mg_gis_report_fields(mg_gis_export *work, const mg_gis_fields *fields);

/* ---- files.c ---- */

/* The name that the driver is to give its main file. The job's pool owns it. */
mapgen_status mg_gis_main_name(const mg_gis_export *work, const char **name);
/* Adds the driver's files to the batch, which is also to remove those of an older output. */
mapgen_status mg_gis_add_files(mg_gis_export *work, const char *main_name,
                               const mg_zip_entries *files);

#endif
