/* Telling someone what is wrong with a call, and what they may have meant. */
#include "command.h"

#include "base/names.h"

#include <stdarg.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_FLAGS = 64
};

int wrong_call(const command *chosen, const char *format, ...)
{
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    fputs("error: ", stderr);
    mg_write_visible(stderr, message);
    fprintf(stderr, " See `mapgen %s%s--help`.\n", chosen ? chosen->name : "", chosen ? " " : "");
    return EXIT_TROUBLE;
}

/* The flag that starts with the name, or else the one of which it is a typo. NULL if none. */
static const char *nearest_flag(const command *chosen, const char *name)
{
    const char *names[MOST_FLAGS] = {"help"};
    int count = 1;
    for (int i = 0; i < chosen->flag_count && count < MOST_FLAGS; i++) {
        names[count++] = chosen->flags[i].name;
        if (strlen(name) > 1 && strncmp(chosen->flags[i].name, name, strlen(name)) == 0) {
            return chosen->flags[i].name;
        }
    }
    return mg_nearest_word(names, count, name);
}

int refuse_flag(const command *chosen, const char *word)
{
    const char *start = word + strspn(word, "-");
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    const char *meant = nearest_flag(chosen, name);
    return meant ? wrong_call(chosen, "unknown option %s. Did you mean --%s?", word, meant)
                 : wrong_call(chosen, "unknown option %s.", word);
}

int refuse_extra_word(const command *chosen, const char *source, const char *extra)
{
    bool has_output = false;
    for (int i = 0; i < chosen->flag_count; i++) {
        has_output |= chosen->flags[i].letter == 'o';
    }
    return wrong_call(chosen,
                      "\"%s\" is one word too many after \"%s\". Put %squotes round a name that "
                      "has spaces.",
                      extra, source, has_output ? "-o before an output, and " : "");
}

int refuse_picture_or_page(const command *chosen, const char *output)
{
    const char *extension = extension_of(output);
    if (strcasecmp(extension, "png") == 0) {
        return wrong_call(chosen, "%s is a picture, which `mapgen render` draws.", output);
    }
    if (strcasecmp(extension, "html") == 0) {
        return wrong_call(chosen, "%s is a web page, which `mapgen preview` writes.", output);
    }
    return EXIT_DONE;
}
