#include "source/paradox/script.h"

#include "source/text/decode.h"

#include <string.h>

#define SPACES " \t\r\n,;"

enum {
    MOST_STATEMENTS = 100000
};

typedef struct token {
    char sign; /* '=', '{', '}', 'w' for a word, or NUL at the end */
    const char *text;
    size_t length;
    int line;
} token;

typedef struct parser {
    mg_pool *pool;
    const char *text;
    mg_caret cursor;
    token next;
} parser;

/* Returns the current token, and reads the next. */
static token take(parser *p)
{
    token taken = p->next;
    const char *at = p->text + p->cursor.offset;
    for (at += strspn(at, SPACES); *at == '#'; at += strspn(at, SPACES)) {
        at += strcspn(at, "\r\n");
    }
    token *next = &p->next;
    *next = (token){.sign = 'w', .text = at, .length = strcspn(at, SPACES "={}#")};
    const char *end = at + next->length;
    if (*at == '"') {
        next->length = strcspn(++next->text, "\"\r\n");
        end = next->text + next->length;
        end += *end == '"';
    } else if (!next->length) {
        next->sign = *at;
        end += *at != '\0';
    }
    mg_caret_advance(&p->cursor, p->text, (int)(end - p->text));
    next->line = p->cursor.line;
    return taken;
}

static bool is_number(token word, int *number)
{
    char digits[12] = "";
    if (word.sign != 'w' || word.length >= sizeof digits) {
        return false;
    }
    memcpy(digits, word.text, word.length);
    return mg_parse_int(digits, number);
}

static mapgen_status read_braces(parser *p, mg_statement *statement)
{
    int depth = 0;
    do {
        token item = take(p);
        int number;
        depth += (item.sign == '{') - (item.sign == '}');
        if (is_number(item, &number)) {
            MG_TRY(MG_PUSH(p->pool, &statement->numbers, number));
        } else if (item.sign != '{' && item.sign != '}' && !statement->stray_line) {
            statement->stray_line = item.line;
        }
    } while (depth > 0 && p->next.sign);
    statement->is_unclosed = depth > 0;
    return MAPGEN_OK;
}

mapgen_status mg_script_read(mg_pool *pool, mg_script *script, const mapgen_files *files,
                             const char *path, mapgen_report *report)
{
    *script = (mg_script){.path = path};
    mg_text_file file;
    MG_TRY(mg_text_read(pool, &file, files, path, MG_LENIENT, report));
    parser p = {.pool = pool, .text = file.text, .cursor = MG_TEXT_START};
    take(&p);
    while (p.next.sign) {
        token key = take(&p);
        if (key.sign != 'w' || (p.next.sign != '=' && p.next.sign != '{')) {
            continue;
        }
        if (p.next.sign == '=') {
            take(&p);
        }
        mg_statement statement = {.word = "", .line = key.line};
        MG_TRY(mg_copy_bytes(pool, &statement.key, key.text, key.length));
        if (p.next.sign == 'w') {
            token word = take(&p);
            MG_TRY(mg_copy_bytes(pool, &statement.word, word.text, word.length));
        }
        if (p.next.sign == '{') {
            MG_TRY(read_braces(&p, &statement));
        }
        MG_TRY(MG_PUSH(pool, &script->statements, statement));
        if (script->statements.count > MOST_STATEMENTS) {
            return MG_FAIL(report, MAPGEN_OVER_LIMIT, "file-too-large",
                           "%s: has more than the limit of %d statements. Check that it is the "
                           "right file.",
                           path, MOST_STATEMENTS);
        }
    }
    return MAPGEN_OK;
}

const mg_statement *mg_script_find(const mg_script *script, const char *key)
{
    for (int i = 0; i < script->statements.count; i++) {
        if (mg_same_word(script->statements.at[i].key, key)) {
            return &script->statements.at[i];
        }
    }
    return NULL;
}
