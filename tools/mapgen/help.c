/* A command's help, from the table that its words are parsed by. */
#include "command.h"

#include <string.h>

enum {
    LINE_WIDTH = 80,
    HELP_COLUMN = 26
};

/* The cursor is already at column `indent`. */
static void print_wrapped(const char *text, int indent)
{
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            printf("\n%*s", indent, "");
            column = indent;
        }
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    putchar('\n');
}

static void print_flag(const flag *each)
{
    int width = each->letter ? printf("  -%c, ", each->letter) : printf("      ");
    width += printf("--%s %s", each->name, each->value ? each->value : "");
    printf("%*s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "");
    print_wrapped(each->help, HELP_COLUMN);
}

void print_help(const command *chosen)
{
    printf("Usage: mapgen %s %s\n\n", chosen->name, chosen->usage);
    print_wrapped(chosen->details, 0);
    puts("\nOptions:");
    for (int i = 0; i < chosen->flag_count; i++) {
        print_flag(&chosen->flags[i]);
    }
    printf("\nExamples:\n%s\n", chosen->examples);
}
