/* Files that seem to be meant as map.json or areas.csv, but have another name. */
#include "base/names.h"
#include "source/search/search.h"

#include <string.h>
#include <strings.h>

enum {
    SAME_MOMENT = 2 /* seconds; files that are copied or checked out together differ by less */
};

typedef struct file {
    const mapgen_files *files;
    const char *path;
    const char *name;
    mg_file_info info;
} file;

typedef struct proper_file {
    file file;
    bool exists;
    const char *stem; /* in lower case */
    const mg_usual_file *usual;
} proper_file;

/* How near the name is, if it has this ending. */
static mg_nearness nearness_with(const char *name, const char *stem, const char *ending)
{
    size_t length = strlen(name);
    if (length <= strlen(ending) || !mg_has_ending(name, ending)) {
        return MG_FAR;
    }
    return mg_word_nearness(name, length - strlen(ending), stem);
}

/* Whoever names a table in map.json keeps several on purpose, and a spreadsheet beside the table
 * that was saved from it is nothing to worry about. */
static bool is_near(const proper_file *proper, const char *name)
{
    const mg_usual_file *usual = proper->usual;
    if (!mg_same_word(proper->file.name, usual->name)) {
        return false;
    }
    for (const char *const *ending = usual->other_endings; *ending && !proper->exists; ending++) {
        if (nearness_with(name, proper->stem, *ending) == MG_VERY_NEAR) {
            return true;
        }
    }
    return nearness_with(name, proper->stem, mg_path_extension(usual->name)) >= usual->least;
}

typedef enum download {
    NO_DOWNLOAD,
    MAYBE_DOWNLOAD, /* "areas-2.csv", from Safari or from a designer */
    DOWNLOAD        /* "areas (1).csv", or "areas - Sheet1.csv" from Google Sheets */
} download;

static download download_of(const proper_file *proper, const char *name)
{
    size_t length = strlen(proper->stem);
    if (strncasecmp(name, proper->stem, length) != 0 ||
        !mg_same_word(mg_path_extension(name), mg_path_extension(proper->file.name))) {
        return NO_DOWNLOAD;
    }
    const char *rest = name + length + strspn(name + length, " ");
    if ((rest[0] == '(' && mg_is_digit(rest[1])) || strncmp(rest, "- Sheet", 7) == 0 ||
        (strncmp(rest, "- ", 2) == 0 && strncasecmp(rest + 2, proper->stem, length) == 0)) {
        return DOWNLOAD;
    }
    return rest[0] == '-' && mg_is_digit(rest[1]) && rest[2] == '.' ? MAYBE_DOWNLOAD : NO_DOWNLOAD;
}

/* False if there is no such file. */
static bool describe(file *found)
{
    return mg_file_describe(found->files, found->path, &found->info) == 0;
}

static double seconds_later(const file *a, const file *b)
{
    return (double)a->info.modified.seconds - (double)b->info.modified.seconds;
}

static bool have_same_bytes(const file *a, const file *b)
{
    if (a->info.size != b->info.size) {
        return false;
    }
    mapgen_report ignored = {0};
    mg_bytes first, second;
    bool same = mg_read_file(&ignored.pool, &first, a->files, a->path, MAPGEN_MAX_TEXT_BYTES,
                             &ignored) == MAPGEN_OK &&
                mg_read_file(&ignored.pool, &second, b->files, b->path, first.size, &ignored) ==
                    MAPGEN_OK &&
                first.size == second.size && memcmp(first.at, second.at, first.size) == 0;
    mg_pool_clear(&ignored.pool);
    return same;
}

bool mg_is_later_version(const mapgen_files *files, const char *other, const char *path)
{
    file first = {.files = files, .path = path};
    file second = {.files = files, .path = other};
    return describe(&first) && describe(&second) && seconds_later(&second, &first) > SAME_MOMENT &&
           !have_same_bytes(&first, &second);
}

/* Only a download that may hold the latest edits is a warning: the rest are mostly backups and
 * variants. */
static mapgen_status report_alternative(const proper_file *proper, const file *other,
                                        mapgen_report *report)
{
    double lead = seconds_later(other, &proper->file);
    bool is_older = lead < -SAME_MOMENT;
    download kind = download_of(proper, other->name);
    if ((is_older && kind != DOWNLOAD) || have_same_bytes(&proper->file, other)) {
        return MAPGEN_OK;
    }
    bool is_lost = kind == DOWNLOAD ? !is_older : kind == MAYBE_DOWNLOAD && lead > SAME_MOMENT;
    return mg_report(report, is_lost ? MG_WARNING("misnamed-file") : MG_NOTE("misnamed-file"),
                     "%s: is not read, and differs from %s, which is. If it has your latest "
                     "changes, put it in that file's place. If not, move it elsewhere.",
                     other->path, proper->file.name);
}

static mapgen_status report_other(const proper_file *proper, file *other, mapgen_report *report)
{
    if (!describe(other) || other->info.type != MG_ORDINARY_FILE ||
        mg_file_starts_with(other->files, other->path, MG_JSON_DATASET_START)) {
        return MAPGEN_OK;
    }
    if (proper->exists) {
        return report_alternative(proper, other, report);
    }
    return mg_report(report, MG_WARNING("misnamed-file"),
                     "%s: is not read. To use it, save it as %s.", other->path, proper->file.name);
}

mapgen_status mg_report_misnamed(mg_pool *pool, const mapgen_files *files, const char *path,
                                 const mg_usual_file *usual, mapgen_report *report)
{
    const char *name = mg_path_name(path);
    proper_file proper = {.file = {.files = files, .path = path, .name = name}, .usual = usual};
    proper.exists = describe(&proper.file);
    MG_TRY(mg_copy_bytes(pool, &proper.stem, name, (size_t)(mg_path_extension(name) - name)));
    MG_TRY(mg_fold(pool, &proper.stem, proper.stem));
    const char *folder;
    MG_TRY(mg_path_folder(pool, &folder, path));
    mg_strings names = {0};
    if (mg_is_folder(files, folder)) {
        MG_TRY(mg_list_folder(pool, &names, files, folder, report));
    }
    for (int i = 0; i < names.count; i++) {
        file other = {.files = files, .name = names.at[i]};
        if (strcmp(other.name, name) != 0 &&
            (is_near(&proper, other.name) || download_of(&proper, other.name) == DOWNLOAD)) {
            MG_TRY(mg_path_join(pool, &other.path, folder, other.name));
            MG_TRY(report_other(&proper, &other, report));
        }
    }
    return MAPGEN_OK;
}
