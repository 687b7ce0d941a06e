/* Finding a file as the games do: in any letter case, and in the mod before the game's folder. */
#include "source/paradox/reader.h"
#include "source/text/find.h"
#include "source/text/json.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_FILES = 200000, /* in and below one folder, where links may form a loop */
    DEEPEST_FOLDER = 8
};

/* From a root. The newer games keep theirs in "game". */
static const char *const map_folders[] = {"in_game/map_data", "map_data", "map"};

static mapgen_status list_folder(mg_paradox *map, mg_strings *names, const char *folder)
{
    if (!mg_is_folder(map->design->files, folder)) {
        return MAPGEN_OK;
    }
    mapgen_report failures = {0};
    mapgen_status status =
        mg_list_folder(&map->scratch, names, map->design->files, folder, &failures);
    return mg_paradox_excuse(map, status, &failures);
}

/* Points `*path`, a folder, at the entry of that name, or at NULL. */
static mapgen_status step_into(mg_paradox *map, const char **path, const char *name)
{
    const char *folder = *path;
    MG_TRY(mg_join_typed(&map->scratch, path, map->design->files, folder, name, map->report));
    if (mg_exists(map->design->files, *path)) {
        return MAPGEN_OK;
    }
    *path = NULL;
    mg_strings names = {0};
    MG_TRY(list_folder(map, &names, folder));
    for (int i = 0; i < names.count; i++) {
        if (mg_same_word(names.at[i], name)) {
            return mg_path_join(&map->scratch, path, folder, names.at[i]);
        }
    }
    return MAPGEN_OK;
}

/* A path that ends in a slash finds only a folder, and any other only a file. */
static mapgen_status find_below(mg_paradox *map, const char **found, const char *folder,
                                const char *path)
{
    bool wants_folder = !*mg_path_name(path);
    for (*found = folder; *found && *path; path += *path == '/') {
        const char *name;
        size_t length = strcspn(path, "/");
        MG_TRY(mg_copy_bytes(&map->scratch, &name, path, length));
        MG_TRY(step_into(map, found, name));
        path += length;
    }
    if (*found && mg_is_folder(map->design->files, *found) != wants_folder) {
        *found = NULL;
    }
    return MAPGEN_OK;
}

static bool is_in_map_folder(const char *path)
{
    return strncmp(path, "./", 2) == 0;
}

mapgen_status mg_paradox_find_in(mg_paradox *map, const char **found, int tree, const char *path)
{
    const mg_tree *in = &map->trees[tree];
    return is_in_map_folder(path) ? find_below(map, found, in->map_folder, path + 2)
                                  : find_below(map, found, in->root, path);
}

mapgen_status mg_paradox_find(mg_paradox *map, const char **found, const char *path)
{
    MG_TRY(mg_paradox_find_in(map, found, MG_MOD_TREE, path));
    return *found ? MAPGEN_OK : mg_paradox_find_in(map, found, MG_BASE_TREE, path);
}

const char *mg_paradox_file_name(const mg_paradox *map, const char *key)
{
    const mg_node *named = key ? mg_node_find(map->index.root, key) : NULL;
    const char *name = named ? mg_path_name(named->word) : "";
    const char *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

mapgen_status mg_paradox_find_named(mg_paradox *map, const char **found, const char *key,
                                    const char *usual)
{
    const char *name = mg_paradox_file_name(map, key);
    const char *path = usual;
    if (*name) {
        MG_TRY(mg_format(&map->scratch, &path, "./%s", name));
    }
    MG_TRY(mg_paradox_find(map, found, path));
    return *found || path == usual ? MAPGEN_OK : mg_paradox_find(map, found, usual);
}

static mapgen_status find_map_folder(mg_paradox *map, mg_tree *tree, const char *root)
{
    for (int i = 0; i < MG_COUNT_OF(map_folders) && !tree->map_folder; i++) {
        const char *path;
        MG_TRY(mg_format(&map->scratch, &path, "%s/", map_folders[i]));
        MG_TRY(find_below(map, &tree->map_folder, root, path));
        tree->root = root;
    }
    return MAPGEN_OK;
}

/* Whether the path's last names are `ending`. */
static bool ends_in(const char *path, const char *ending)
{
    size_t start = strlen(path) - strlen(ending);
    return mg_has_ending(path, ending) && (start == 0 || path[start - 1] == '/');
}

/* Sets the root only if the path ends as a map folder's does. */
static mapgen_status find_root(mg_paradox *map, mg_tree *tree, const char *path)
{
    for (int i = 0; i < MG_COUNT_OF(map_folders); i++) {
        if (ends_in(path, map_folders[i])) {
            MG_TRY(mg_path_folder(&map->scratch, &tree->root, path));
            return strchr(map_folders[i], '/')
                       ? mg_path_folder(&map->scratch, &tree->root, tree->root)
                       : MAPGEN_OK;
        }
    }
    return MAPGEN_OK;
}

/* Messages are shorter with the root as the user would spell it, if that is the same folder. */
static mapgen_status take_as_map_folder(mg_paradox *map, mg_tree *tree, const char *folder)
{
    const char *real;
    if (mg_real_path(&map->scratch, &real, map->design->files, folder) == ENOMEM) {
        return MAPGEN_NO_MEMORY;
    }
    *tree = (mg_tree){.map_folder = folder};
    MG_TRY(real ? find_root(map, tree, real) : MAPGEN_OK);
    mg_tree typed = {0};
    size_t length = strlen(folder);
    MG_TRY(mg_copy_bytes(&map->scratch, &folder, folder, length - ends_in(folder, "")));
    MG_TRY(find_root(map, &typed, folder));
    if (typed.root && (!tree->root || mg_same_file(map->design->files, typed.root, tree->root))) {
        tree->root = typed.root;
    }
    return MAPGEN_OK;
}

mapgen_status mg_paradox_locate(mg_paradox *map, mg_tree *tree, const char *folder)
{
    const char *table;
    const char *index;
    MG_TRY(find_below(map, &table, folder, "definition.csv"));
    MG_TRY(find_below(map, &index, folder, "default.map"));
    if (table || index) {
        return take_as_map_folder(map, tree, folder);
    }
    const char *game;
    MG_TRY(find_map_folder(map, tree, folder));
    MG_TRY(find_below(map, &game, folder, "game/"));
    MG_TRY(game ? find_map_folder(map, tree, game) : MAPGEN_OK);
    if (!tree->map_folder) {
        MG_TRY(take_as_map_folder(map, tree, folder));
        tree->root = tree->root ? tree->root : folder;
    }
    return MAPGEN_OK;
}

/* A folder as a key: with forward slashes, and one at its end. */
static mapgen_status add_replaced(mg_paradox *map, const char *folder)
{
    mg_text key = {0};
    MG_TRY(mg_append(&map->scratch, &key, "%s%s", folder, mg_has_ending(folder, "/") ? "" : "/"));
    mg_replace_byte(key.at, '\\', '/');
    return mg_names_add(&map->scratch, &map->replaced, key.at, 0);
}

static mapgen_status read_descriptor(mg_paradox *map, const char *path)
{
    mg_script descriptor;
    MG_TRY(mg_paradox_read_script(map, &map->scratch, &descriptor, path));
    MG_EACH_CHILD (child, descriptor.root) {
        MG_TRY(mg_same_word(child->key, "replace_path") ? add_replaced(map, child->word)
                                                        : MAPGEN_OK);
    }
    return MAPGEN_OK;
}

/* The older games keep NAME.mod beside the mod's folder. */
static mapgen_status read_descriptors(mg_paradox *map, const char *root)
{
    mg_strings names = {0};
    MG_TRY(list_folder(map, &names, root));
    for (int i = 0; i < names.count; i++) {
        const char *path;
        MG_TRY(mg_path_join(&map->scratch, &path, root, names.at[i]));
        MG_TRY(mg_has_ending(path, ".mod") ? read_descriptor(map, path) : MAPGEN_OK);
    }
    const char *beside;
    if (mg_real_path(&map->scratch, &beside, map->design->files, root) == ENOMEM) {
        return MAPGEN_NO_MEMORY;
    }
    MG_TRY(mg_format(&map->scratch, &beside, "%s.mod", beside ? beside : root));
    return mg_exists(map->design->files, beside) ? read_descriptor(map, beside) : MAPGEN_OK;
}

static mapgen_status read_metadata(mg_paradox *map, const char *path)
{
    MG_TRY(mg_paradox_add_input(map, &path));
    mg_json_file file = {0};
    mapgen_report failures = {0};
    mapgen_status status = mg_json_read(&map->scratch, &file, map->design->files, path, &failures);
    MG_TRY(mg_paradox_excuse(map, status, &failures));
    const mg_json *data =
        status == MAPGEN_OK ? mg_json_member(&file.root, "game_custom_data") : NULL;
    const mg_json *folders = mg_json_member(data, "replace_paths");
    for (int i = 0; folders && i < folders->count; i++) {
        MG_TRY(folders->items[i].text ? add_replaced(map, folders->items[i].text) : MAPGEN_OK);
    }
    return MAPGEN_OK;
}

mapgen_status mg_paradox_read_replaced(mg_paradox *map)
{
    const char *root = map->trees[MG_MOD_TREE].root;
    const char *metadata;
    MG_TRY(find_below(map, &metadata, root, ".metadata/metadata.json"));
    MG_TRY(metadata ? read_metadata(map, metadata) : MAPGEN_OK);
    return root ? read_descriptors(map, root) : MAPGEN_OK;
}

typedef struct walk {
    mg_paradox *map;
    const char *ending;
    int tree;
    mg_strings *paths;
    mg_names known; /* the files so far, by their paths from the root */
    int entries;
} walk;

/* `inner` is the folder's path from the root, with a slash at its end. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_FOLDER */
static mapgen_status walk_folder(walk *state, const char *folder, const char *inner, int depth)
{
    mg_paradox *map = state->map;
    mg_strings names = {0};
    const mg_name *replaced;
    MG_TRY(list_folder(map, &names, folder));
    MG_TRY(mg_names_find(&map->replaced, inner, &replaced));
    bool is_read = state->tree == MG_MOD_TREE || !replaced;
    for (int i = 0; i < names.count && state->entries++ < MOST_FILES; i++) {
        const char *path;
        const char *key;
        MG_TRY(mg_path_join(&map->scratch, &path, folder, names.at[i]));
        MG_TRY(mg_format(&map->scratch, &key, "%s%s/", inner, names.at[i]));
        if (mg_is_folder(map->design->files, path)) {
            MG_TRY(depth < DEEPEST_FOLDER ? walk_folder(state, path, key, depth + 1) : MAPGEN_OK);
        } else if (is_read && mg_has_ending(path, state->ending)) {
            bool is_new;
            MG_TRY(mg_names_meet(&map->scratch, &state->known, key, &is_new));
            MG_TRY(is_new ? MG_PUSH(&map->scratch, state->paths, path) : MAPGEN_OK);
        }
    }
    return MAPGEN_OK;
}

/* Spells a path in the map folder from the root, as replace_path does. */
static mapgen_status spell_from_root(mg_paradox *map, const char **path)
{
    const char *folder = map->trees[MG_BASE_TREE].map_folder;
    for (int i = 0; i < MG_COUNT_OF(map_folders) && folder && is_in_map_folder(*path); i++) {
        if (ends_in(folder, map_folders[i])) {
            return mg_format(&map->scratch, path, "%s%s", map_folders[i], *path + 1);
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_paradox_list(mg_paradox *map, mg_strings *paths, const char *folder,
                              const char *ending)
{
    walk state = {.map = map, .ending = ending, .paths = paths};
    const char *inner = folder;
    MG_TRY(spell_from_root(map, &inner));
    for (; state.tree < MG_TREE_COUNT; state.tree++) {
        const char *found;
        MG_TRY(mg_paradox_find_in(map, &found, state.tree, folder));
        MG_TRY(found ? walk_folder(&state, found, inner, 0) : MAPGEN_OK);
        if (found && state.entries > MOST_FILES) {
            return mg_report(map->report, MG_WARNING("unused-file"),
                             "%s: holds more than the limit of %d files, and the rest are not "
                             "read. Move those that the game does not need.",
                             found, MOST_FILES);
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_paradox_add_input(mg_paradox *map, const char **path)
{
    MG_TRY(mg_copy(map->pool, path, *path));
    return *path ? MG_PUSH(map->pool, &map->design->inputs, *path) : MAPGEN_OK;
}
