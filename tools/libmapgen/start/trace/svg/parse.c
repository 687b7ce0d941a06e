/* Reading an SVG file's XML, packed or not, into nodes. */
#include "start/trace/svg/document.h"

#include "base/files.h"
#include "source/text/xml.h"

#include <string.h>
#include <zlib.h>

enum {
    MOST_BYTES = 64 << 20, /* of the file, and again once it is unpacked and its entities are */
    MOST_NODES = 500000,
    MOST_NESTING = 200,
    PIECE_BYTES = 1 << 20,
    GZIP_WINDOW = 16 + MAX_WBITS
};

typedef struct parser {
    mg_svg *svg;
    mg_xml xml;
    int open;          /* the innermost element that is kept */
    int skipped_depth; /* of the open elements that are left out */
    int links;         /* to other files */
    int first_link_line;
} parser;

const char *mg_svg_attribute(const mg_svg_node *node, const char *name)
{
    return mg_xml_attribute(node->attributes, name, "");
}

bool mg_svg_is_among(const char *word, const char *list)
{
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at += length) {
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length])) {
            return true;
        }
    }
    return false;
}

static mapgen_status fail_limit(const parser *from, int limit, const char *what)
{
    return MG_FAIL(from->svg->report, MAPGEN_OVER_LIMIT, "file-too-large",
                   "%s, line %d: the drawing is past the limit of %d %s. Simplify it, or trace a "
                   "PNG of it.",
                   from->svg->path, mg_xml_line(&from->xml), limit, what);
}

static mapgen_status fail_damaged(void *context, const char *cause)
{
    const parser *from = context;
    return MG_FAIL(from->svg->report, MAPGEN_BAD_INPUT, "damaged-picture",
                   "%s, line %d: this is no valid SVG: %s. Save it again from your drawing "
                   "program.",
                   from->svg->path, mg_xml_line(&from->xml), cause);
}

static mapgen_status spend(parser *from, size_t bytes)
{
    from->svg->bytes += bytes;
    return from->svg->bytes > MOST_BYTES ? fail_limit(from, MOST_BYTES >> 20, "MB, once expanded")
                                         : MAPGEN_OK;
}

static void note_link(void *context)
{
    parser *from = context;
    if (from->links++ == 0) {
        from->first_link_line = mg_xml_line(&from->xml);
    }
}

static bool leads_outside(const char *address)
{
    address += strspn(address, " \t\r\n'\"");
    return *address && *address != '#' && strncmp(address, "data:", strlen("data:")) != 0;
}

/* The host loads none of these, so they are only counted. */
static void note_links_in_style(parser *from, const char *style)
{
    bool has_link = strstr(style, "@import");
    for (const char *at = style; !has_link && (at = strstr(at, "url(")); at++) {
        has_link = leads_outside(at + strlen("url("));
    }
    if (has_link) {
        note_link(from);
    }
}

static mapgen_status add_node(parser *from, mg_svg_node node)
{
    mg_svg *svg = from->svg;
    if (svg->nodes.count == MOST_NODES) {
        return fail_limit(from, MOST_NODES, "elements and texts");
    }
    node.parent = from->open;
    node.end = svg->nodes.count + 1;
    node.target = MG_NONE;
    node.line = mg_xml_line(&from->xml);
    return MG_PUSH(svg->pool, &svg->nodes, node);
}

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

/* An element keeps one link, as "href", and only if it stays within the file. */
static mapgen_status copy_attributes(parser *from, mg_svg_node *node, const char **given)
{
    mg_pool *pool = from->svg->pool;
    size_t count = 0;
    for (; given[count]; count += 2) {
        MG_TRY(spend(from, strlen(given[count]) + strlen(given[count + 1]) + 2));
    }
    MG_TRY(MG_NEW(pool, node->attributes, count + 1));
    const char **kept = node->attributes;
    for (bool has_link = mg_svg_is(node, "a"); *given; given += 2) {
        bool is_link = strcmp(without_prefix(given[0]), "href") == 0;
        if (is_link && !has_link && leads_outside(given[1])) {
            note_link(from);
        } else if (!is_link || !has_link) {
            has_link |= is_link;
            note_links_in_style(from, given[1]);
            MG_TRY(mg_copy(pool, kept++, is_link ? "href" : given[0]));
            MG_TRY(mg_copy(pool, kept++, given[1] + (is_link ? strspn(given[1], " ") : 0)));
        }
    }
    return MAPGEN_OK;
}

static mapgen_status enter(void *context, const char *tag, const char **attributes)
{
    parser *from = context;
    if (from->xml.depth > MOST_NESTING) {
        return fail_limit(from, MOST_NESTING, "elements within each other");
    }
    /* What follows a prefix need not be a name, but SVG's own all start with a small letter. */
    const size_t prefix = strlen("svg:");
    tag +=
        strncmp(tag, "svg:", prefix) == 0 && tag[prefix] >= 'a' && tag[prefix] <= 'z' ? prefix : 0;
    if (from->xml.depth == 1 && strcmp(tag, "svg") != 0) {
        return fail_damaged(from, "its outermost element is not <svg>");
    }
    MG_TRY(spend(from, strlen(tag)));
    if (strcmp(tag, "xi:include") == 0) {
        note_link(from);
    }
    if (from->skipped_depth > 0 || strchr(tag, ':') ||
        mg_svg_is_among(tag, "script foreignObject metadata desc")) {
        from->skipped_depth++;
        return MAPGEN_OK;
    }
    mg_svg_node node = {0};
    MG_TRY(mg_copy(from->svg->pool, &node.tag, tag));
    MG_TRY(copy_attributes(from, &node, attributes));
    MG_TRY(add_node(from, node));
    from->open = from->svg->nodes.count - 1;
    return MAPGEN_OK;
}

static mapgen_status add_text(void *context, const char *text, size_t length)
{
    parser *from = context;
    mg_svg *svg = from->svg;
    MG_TRY(spend(from, length));
    if (from->skipped_depth > 0 ||
        !mg_svg_is(&svg->nodes.at[from->open], "text tspan textPath a title style")) {
        return MAPGEN_OK;
    }
    const mg_svg_node *last = &svg->nodes.at[svg->nodes.count - 1];
    if (last->tag || last->parent != from->open) {
        MG_TRY(add_node(from, (mg_svg_node){0}));
    }
    return mg_append_bytes(svg->pool, &svg->nodes.at[svg->nodes.count - 1].text, text, length);
}

static void leave(void *context, const char *tag)
{
    (void)tag;
    parser *from = context;
    if (from->skipped_depth > 0) {
        from->skipped_depth--;
    } else {
        mg_svg_node *node = &from->svg->nodes.at[from->open];
        node->end = from->svg->nodes.count;
        if (mg_svg_is(node, "style") && node->end > from->open + 1 && node[1].text.at) {
            note_links_in_style(from, node[1].text.at);
        }
        from->open = node->parent;
    }
}

static mapgen_status feed_packed(parser *from, z_stream *stream)
{
    char *piece;
    MG_TRY(MG_NEW(from->svg->pool, piece, PIECE_BYTES));
    for (int result = Z_OK; result != Z_STREAM_END;) {
        stream->next_out = (Bytef *)piece;
        stream->avail_out = PIECE_BYTES;
        result = inflate(stream, Z_NO_FLUSH);
        if (result == Z_MEM_ERROR) {
            return MAPGEN_NO_MEMORY;
        }
        if (result != Z_OK && result != Z_STREAM_END) {
            return fail_damaged(from, "its packed data is corrupt or cut short");
        }
        if (stream->total_out > MOST_BYTES) {
            return fail_limit(from, MOST_BYTES >> 20, "MB, once unpacked");
        }
        MG_TRY(mg_xml_feed(&from->xml, piece, PIECE_BYTES - stream->avail_out,
                           result == Z_STREAM_END));
    }
    return MAPGEN_OK;
}

static mapgen_status feed_file(parser *from, mg_bytes file)
{
    if (strncmp(file.at, "\x1f\x8b", 2) != 0) {
        return mg_xml_feed(&from->xml, file.at, file.size, true);
    }
    z_stream stream = {.next_in = (Bytef *)file.at, .avail_in = (uInt)file.size};
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK) {
        return MAPGEN_NO_MEMORY;
    }
    mapgen_status status = feed_packed(from, &stream);
    inflateEnd(&stream);
    return status;
}

mapgen_status mg_svg_parse(mg_svg *svg)
{
    mg_bytes file;
    MG_TRY(mg_read_file(svg->pool, &file, svg->options->files, svg->path, MOST_BYTES, svg->report));
    parser from = {.svg = svg, .open = MG_NONE};
    from.xml = (mg_xml){&from, enter, fail_damaged, leave, add_text, .meet_link = note_link};
    mapgen_status status = feed_file(&from, file);
    mg_xml_close(&from.xml);
    mg_release(svg->pool, file.at);
    if (status != MAPGEN_OK || from.links == 0) {
        return status;
    }
    return mg_report(svg->report, MG_WARNING("linked-file"),
                     "%s, line %d: the drawing refers to another file, and was drawn without it "
                     "(%d such place%s in all). If that matters, embed it in the drawing.",
                     svg->path, from.first_link_line, from.links, mg_plural(from.links));
}
