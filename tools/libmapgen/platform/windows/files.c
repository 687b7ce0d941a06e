/* Looking at, reading and writing files. */
#include "platform/windows/common.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

int mg_win_open_handle(HANDLE *handle, const char *path, DWORD access, DWORD sharing,
                       DWORD creation, DWORD flags)
{
    wide_path wide;
    *handle = mg_win_widen(wide, path)
                  ? CreateFileW(wide, access, sharing, NULL, creation, flags, NULL)
                  : INVALID_HANDLE_VALUE;
    int error = error_of(*handle != INVALID_HANDLE_VALUE);
    /* No file has a name that Windows does not allow. */
    return error == EINVAL && creation == OPEN_EXISTING ? ENOENT : error;
}

/* ---- Looking at files ---- */

static mg_file_time time_of(LARGE_INTEGER ticks)
{
    const int64_t ticks_a_second = 10000000;
    const int64_t from_1601_to_1970 = 11644473600;
    return (mg_file_time){ticks.QuadPart / ticks_a_second - from_1601_to_1970,
                          ticks.QuadPart % ticks_a_second * 100};
}

/* Junctions count as links. The reparse points that stand for files in the cloud do not. */
static mg_file_type type_of(HANDLE handle, DWORD attributes)
{
    FILE_ATTRIBUTE_TAG_INFO tag;
    if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
        GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
        IsReparseTagNameSurrogate(tag.ReparseTag)) {
        return MG_SYMBOLIC_LINK;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? MG_FOLDER : MG_ORDINARY_FILE;
}

static int describe(HANDLE handle, mg_file_info *info)
{
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (GetFileType(handle) != FILE_TYPE_DISK) {
        *info = (mg_file_info){.type = MG_SPECIAL_FILE};
        return 0;
    }
    if (!GetFileInformationByHandle(handle, &facts) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times)) {
        return mg_win_last_error();
    }
    *info = (mg_file_info){.type = type_of(handle, facts.dwFileAttributes),
                           .size = (int64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                           .device = facts.dwVolumeSerialNumber,
                           .number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
                           .modified = time_of(times.LastWriteTime),
                           .changed = time_of(times.ChangeTime)};
    return 0;
}

static int info_with(const char *path, DWORD flags, mg_file_info *info)
{
    *info = (mg_file_info){0};
    HANDLE handle;
    int error =
        mg_win_open_handle(&handle, path, FILE_READ_ATTRIBUTES, SHARE_ALL, OPEN_EXISTING, flags);
    if (!error) {
        error = describe(handle, info);
        CloseHandle(handle);
    }
    return error;
}

int mg_os_info(const char *path, mg_file_info *info)
{
    return info_with(path, ANY_TYPE, info);
}

int mg_os_link_info(const char *path, mg_file_info *info)
{
    return info_with(path, ANY_TYPE | THE_LINK_ITSELF, info);
}

/* Turns \\?\C:\maps into C:\maps, and \\?\UNC\server into \\server. */
static const wchar_t *without_prefix(wchar_t *path)
{
    if (wcsncmp(path, L"\\\\?\\UNC\\", 8) == 0) {
        path[6] = L'\\';
        return path + 6;
    }
    return wcsncmp(path, L"\\\\?\\", 4) == 0 ? path + 4 : path;
}

int mg_os_real_path(const char *path, char **real)
{
    *real = NULL;
    HANDLE handle;
    int error = mg_win_open_handle(&handle, path, 0, SHARE_ALL, OPEN_EXISTING, ANY_TYPE);
    if (error) {
        return error;
    }
    wide_path given;
    wide_path whole;
    DWORD length = GetFinalPathNameByHandleW(handle, whole, MG_PATH_SIZE, 0);
    CloseHandle(handle);
    /* Some virtual drives cannot answer that. */
    if (length == 0 && mg_win_widen(given, path)) {
        length = GetFullPathNameW(given, MG_PATH_SIZE, whole, NULL);
    }
    if (length == 0 || length >= MG_PATH_SIZE) {
        return ENAMETOOLONG;
    }
    *real = mg_win_narrow(without_prefix(whole));
    if (!*real) {
        return ENOMEM;
    }
    mg_os_use_slashes(*real);
    return 0;
}

int mg_os_list(const char *folder, mg_os_name_fn *each, void *context)
{
    char pattern[MG_PATH_SIZE];
    wide_path wide;
    WIN32_FIND_DATAW entry;
    if (!mg_win_widen(wide, mg_win_join(pattern, folder, "*"))) {
        return mg_win_last_error();
    }
    HANDLE listing = FindFirstFileW(wide, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return mg_win_last_error();
    }
    int error;
    do {
        char *name = mg_win_narrow(entry.cFileName);
        error = name ? each(context, name) : ENOMEM;
        free(name);
    } while (!error && FindNextFileW(listing, &entry));
    if (!error && GetLastError() != ERROR_NO_MORE_FILES) {
        error = mg_win_last_error();
    }
    FindClose(listing);
    return error;
}

/* ---- Reading ---- */

HANDLE mg_win_handle_of(FILE *file)
{
    return (HANDLE)_get_osfhandle(_fileno(file)); /* NOLINT(performance-no-int-to-ptr) */
}

int mg_win_make_stream(HANDLE handle, const char *mode, FILE **file)
{
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
    *file = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (descriptor < 0) {
        CloseHandle(handle);
    } else if (!*file) {
        _close(descriptor);
    }
    return *file ? 0 : EMFILE;
}

int mg_win_open_existing(const char *path, DWORD access, DWORD flags, FILE **file,
                         mg_file_info *info)
{
    *file = NULL;
    *info = (mg_file_info){0};
    HANDLE handle;
    int error = mg_win_open_handle(&handle, path, access, SHARE_ALL, OPEN_EXISTING, flags);
    if (error) {
        return error;
    }
    error = describe(handle, info);
    if (error) {
        CloseHandle(handle);
        return error;
    }
    return mg_win_make_stream(handle, "rb", file);
}

int mg_os_open(const char *path, FILE **file, mg_file_info *info)
{
    return mg_win_open_existing(path, GENERIC_READ, ANY_TYPE, file, info);
}

/* Even a read at an offset moves the file's position, so that is put back. */
int mg_os_read_at(FILE *file, uint64_t offset, void *buffer, size_t size, size_t *count)
{
    const size_t most_at_once = 1 << 24;
    HANDLE handle = mg_win_handle_of(file);
    LARGE_INTEGER position = {0};
    int error = error_of(SetFilePointerEx(handle, position, &position, FILE_CURRENT));
    DWORD got = 1;
    for (*count = 0; !error && got > 0 && *count < size; *count += got) {
        uint64_t start = offset + *count;
        OVERLAPPED place = {.Offset = (DWORD)start, .OffsetHigh = (DWORD)(start >> 32)};
        DWORD wanted = (DWORD)(size - *count < most_at_once ? size - *count : most_at_once);
        if (!ReadFile(handle, (char *)buffer + *count, wanted, &got, &place)) {
            error = GetLastError() == ERROR_HANDLE_EOF ? 0 : mg_win_last_error();
            got = 0;
        }
    }
    return error ? error : error_of(SetFilePointerEx(handle, position, NULL, FILE_BEGIN));
}

/* ---- Writing ---- */

const char mg_os_lockless_vfs[] = "win32-longpath-none";

int mg_os_make_folder(const char *path)
{
    wide_path wide;
    return error_of(mg_win_widen(wide, path) && CreateDirectoryW(wide, NULL));
}

int mg_os_remove_folder(const char *path)
{
    wide_path wide;
    if (!mg_win_widen(wide, path)) {
        return mg_win_last_error();
    }
    /* RemoveDirectoryW would remove a junction or a link, however full its folder is. */
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        return ENOTDIR;
    }
    return error_of(RemoveDirectoryW(wide));
}

int mg_os_remove(const char *path)
{
    wide_path wide;
    return error_of(mg_win_widen(wide, path) && DeleteFileW(wide));
}

/* Virus scanners and indexers hold a file for a moment. Gives false after about a second. */
static bool wait_to_try_again(int *tries)
{
    if (++*tries > 20) {
        return false;
    }
    Sleep(50);
    return true;
}

/* No file can be replaced while anyone has it open, which an open that shares nothing detects. */
static int try_writing(const char *path)
{
    HANDLE handle;
    int error = mg_win_open_handle(&handle, path, GENERIC_WRITE, SHARE_NOTHING, OPEN_EXISTING, 0);
    if (!error) {
        /* Wine lets root open a read-only file for writing. */
        BY_HANDLE_FILE_INFORMATION facts = {0};
        GetFileInformationByHandle(handle, &facts);
        error = facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? EACCES : 0;
        CloseHandle(handle);
    }
    return error;
}

int mg_os_check_writable(const char *path)
{
    int tries = 0;
    int error;
    do {
        error = try_writing(path);
    } while (error == EBUSY && wait_to_try_again(&tries));
    return error;
}

int mg_os_replace(const char *from, const char *to)
{
    wide_path wide_from;
    wide_path wide_to;
    if (!mg_win_widen(wide_from, from) || !mg_win_widen(wide_to, to)) {
        return mg_win_last_error();
    }
    int tries = 0;
    int error;
    do {
        error = error_of(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING));
    } while ((error == EBUSY || error == EACCES) && wait_to_try_again(&tries));
    return error == EACCES && try_writing(to) == EBUSY ? EBUSY : error;
}

/* Windows starts to save by itself. */
void mg_os_start_sync(FILE *file)
{
    (void)file;
}

int mg_os_sync(FILE *file)
{
    return error_of(FlushFileBuffers(mg_win_handle_of(file)));
}

/* A file has the permissions that its folder hands down. */
void mg_os_copy_permissions(FILE *file, const char *model)
{
    (void)file;
    (void)model;
}
