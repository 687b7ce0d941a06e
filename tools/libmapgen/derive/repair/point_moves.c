/* Points that fall on a line, a letter or a mark, and mean the area round it.
 *
 * An island is a small piece inside a large one too. So a piece counts as a mark only if no row
 * has the piece round it, its *host*, and the colours say that the host is an area and it is not.
 */
#include "derive/repair/points.h"

#include <math.h>

enum {
    HOST_TO_MARK = 10,  /* in pixels, at least */
    AREA_TO_HOLE = 100, /* the same for an area and the inside of a letter such as O */
    LARGEST_HOLE = 100, /* pixels */
    LARGEST_DOT = 450,
    WIDEST_STROKE = 8, /* of a larger mark */
    RAYS_ON_HOST = 5,  /* of eight */
    STROKE = 12,       /* pixels that a ray may spend in a letter or a ring of ink */
    LONGEST_RAY = 100
};

typedef struct color_use {
    int64_t largest_pointed; /* pixels of its largest piece with a point, or 0 */
    bool has_sea_point, has_other_point;
    int host;          /* beside one of its pieces, or MG_NONE */
    bool is_scattered; /* over several hosts, as lettering is */
} color_use;

typedef struct mover {
    mg_pointing *pointing;
    const mg_sheet *sheet;
    const mg_piece *pieces;
    int *largest_piece; /* by swatch */
    color_use *uses;    /* by swatch */
    int64_t *sides;     /* by piece */
    bool *has_point;    /* by piece */
} mover;

static mg_role role_of_piece(const mover *state, int piece)
{
    return mg_role_of(state->sheet, state->pieces[piece].label);
}

static const mg_swatch *swatch_of_piece(const mover *state, int piece)
{
    return &state->sheet->swatches.at[state->pieces[piece].label];
}

static bool is_claimed(const mover *state, int piece)
{
    return state->has_point[piece] || swatch_of_piece(state, piece)->row != MG_NONE;
}

static void add_point(mover *state, mg_pointer pointer)
{
    const mg_piece *piece = &state->pieces[pointer.piece];
    color_use *use = &state->uses[piece->label];
    bool is_sea = mg_row_of_pointer(state->pointing, pointer)->kind == MG_SEA;
    state->has_point[pointer.piece] = true;
    use->has_sea_point |= is_sea;
    use->has_other_point |= !is_sea;
    if (piece->pixels > use->largest_pointed) {
        use->largest_pointed = piece->pixels;
    }
}

static void find_scattered_colors(mover *state)
{
    const mg_raster *raster = &state->sheet->raster;
    const int *of_run = state->pointing->pieces.of_run;
    for (int i = 0; i < state->sheet->swatches.count; i++) {
        state->uses[i].host = MG_NONE;
    }
    for (int i = 0; i < raster->runs.count; i++) {
        const mg_run *run = &raster->runs.at[i];
        if (run->start == 0 || run->label == MG_NONE) {
            continue;
        }
        int left = of_run[i - 1];
        if (role_of_piece(state, left) != MG_INK &&
            state->pieces[left].pixels >= HOST_TO_MARK * state->pieces[of_run[i]].pixels) {
            color_use *use = &state->uses[run->label];
            use->is_scattered |= use->host != MG_NONE && use->host != left;
            use->host = left;
        }
    }
}

/* Moves along a ray to the first piece that is no ink and has at least so many pixels. False if
 * there is none, or if it is unpainted. */
static bool follow_ray(const mover *state, mg_pointer *pointer, mg_point step, int steps,
                       int64_t pixels)
{
    const mg_raster *raster = &state->sheet->raster;
    for (int i = 0; i < steps; i++) {
        mg_point at = {pointer->at.x + step.x, pointer->at.y + step.y};
        if (!mg_raster_holds(raster, at.x, at.y)) {
            break;
        }
        pointer->at = at;
        pointer->piece = state->pointing->pieces.of_run[mg_raster_find(raster, at.x, at.y)];
        mg_role role = role_of_piece(state, pointer->piece);
        if (role != MG_INK && state->pieces[pointer->piece].pixels >= pixels) {
            return role != MG_BLANK;
        }
    }
    return false;
}

/* Finds the much larger piece that most rays from the pointer meet. */
static bool find_host(const mover *state, mg_pointer from, mg_pointer *host)
{
    int64_t pixels = state->pieces[from.piece].pixels;
    int steps = mg_min(LONGEST_RAY, STROKE + (int)sqrt((double)pixels));
    int met[MG_COUNT_OF(mg_around)];
    int count = 0;
    for (int i = 0; i < MG_COUNT_OF(mg_around); i++) {
        *host = from;
        if (!follow_ray(state, host, mg_around[i], steps, HOST_TO_MARK * pixels)) {
            continue;
        }
        met[count++] = host->piece;
        int votes = 0;
        for (int j = 0; j < count; j++) {
            votes += met[j] == host->piece;
        }
        if (votes >= RAYS_ON_HOST) {
            return true;
        }
    }
    return false;
}

static bool is_mark(const mover *state, const mg_row *row, int piece, int host)
{
    const mg_piece *small = &state->pieces[piece];
    const mg_piece *large = &state->pieces[host];
    const color_use *host_use = &state->uses[large->label];
    if (is_claimed(state, host) ||
        swatch_of_piece(state, host)->layer != swatch_of_piece(state, piece)->layer) {
        return false;
    }
    if (small->label == large->label) {
        int64_t area = host_use->largest_pointed;
        return small->pixels <= LARGEST_HOLE && small->pixels * AREA_TO_HOLE <= area &&
               large->pixels <= area * HOST_TO_MARK / 2;
    }
    bool is_like_others = row->kind == MG_SEA ? host_use->has_sea_point : host_use->has_other_point;
    int64_t largest = state->pieces[state->largest_piece[small->label]].pixels;
    return largest * HOST_TO_MARK <= large->pixels &&
           (is_like_others || state->uses[small->label].is_scattered);
}

/* The pointer, moved to its host if it is on a mark. A row's colour confirms its piece. */
static mg_pointer off_mark(const mover *state, mg_pointer pointer)
{
    const mg_row *row = mg_row_of_pointer(state->pointing, pointer);
    const mg_swatch *swatch = swatch_of_piece(state, pointer.piece);
    bool is_confirmed =
        mg_row_has_color(row, swatch) || (row->has_rgb && row->rgb == swatch->color);
    mg_pointer host;
    if (is_confirmed || swatch->role == MG_INK || !find_host(state, pointer, &host)) {
        return pointer;
    }
    return is_mark(state, row, pointer.piece, host.piece) ? host : pointer;
}

/* A larger piece may as well be an island or a city. */
static bool is_small_or_thin(const mover *state, int piece)
{
    int64_t pixels = state->pieces[piece].pixels;
    return pixels <= LARGEST_DOT || 2 * pixels <= WIDEST_STROKE * state->sides[piece];
}

static mapgen_status note_doubt(const mover *state, mg_pointer pointer, mg_pointer host)
{
    const mg_painting *painting = state->pointing->painting;
    const mg_row *row = mg_row_of_pointer(state->pointing, pointer);
    return MG_REPORT_AT(painting->report, MG_NOTE("unclaimed-piece", MG_AT(host.at.x, host.at.y)),
                        row->origin,
                        "the point %d,%d takes a small piece of %s, and no point claims the piece "
                        "round it. If it is on a label or a mark, move it off, as to %d,%d.",
                        row->point.x, row->point.y,
                        mg_swatch_color(painting, swatch_of_piece(state, pointer.piece)).text,
                        host.at.x, host.at.y);
}

static mapgen_status move(mover *state, mg_pointer *pointer, mg_pointer to)
{
    const mg_painting *painting = state->pointing->painting;
    const mg_row *row = mg_row_of_pointer(state->pointing, *pointer);
    const mg_swatch *under = swatch_of_piece(state, pointer->piece);
    *pointer = to;
    add_point(state, *pointer);
    const char *title = mg_row_title(mg_main_row_of(state->pointing, *pointer));
    return MG_REPORT_AT(
        painting->report,
        MG_NOTE("moved-point", MG_AT(row->point.x, row->point.y), .subject = title), row->origin,
        "the point %d,%d (%s) is on %s of %s, and is taken to mean the area of %s there. If it "
        "means another, move it well inside that one, and give the row its colour.",
        row->point.x, row->point.y, title, under->role == MG_INK ? "a line" : "a letter or mark",
        mg_swatch_color(painting, under).text,
        mg_swatch_color(painting, swatch_of_piece(state, to.piece)).text);
}

/* If several points have the same host, they are on islands in a backdrop, and do not move. */
static mapgen_status move_off_marks(mover *state)
{
    mg_pointing *pointing = state->pointing;
    mg_pointer *meant;
    int *guests;
    MG_TRY(MG_NEW(&pointing->scratch, meant, pointing->pointers.count));
    MG_TRY(MG_NEW(&pointing->scratch, guests, pointing->pieces.count));
    for (int i = 0; i < pointing->pointers.count; i++) {
        meant[i] = off_mark(state, pointing->pointers.at[i]);
        guests[meant[i].piece]++;
    }
    for (int i = 0; i < pointing->pointers.count; i++) {
        mg_pointer *pointer = &pointing->pointers.at[i];
        if (meant[i].piece != pointer->piece && guests[meant[i].piece] == 1) {
            MG_TRY(is_small_or_thin(state, pointer->piece) ? move(state, pointer, meant[i])
                                                           : note_doubt(state, *pointer, meant[i]));
        }
    }
    return MAPGEN_OK;
}

/* Lower is better. Any distance counts for less than what the piece is. */
static double cost_of(const mover *state, const mg_row *row, mg_pointer found)
{
    const mg_swatch *swatch = swatch_of_piece(state, found.piece);
    const color_use *use = &state->uses[state->pieces[found.piece].label];
    bool is_backdrop = swatch->role == MG_SCENERY && use->largest_pointed == 0;
    bool has_other_color = row->color != MG_NO_COLOR && !mg_row_has_color(row, swatch);
    int rank = 4 * is_claimed(state, found.piece) + 2 * has_other_color + is_backdrop;
    return rank * 4 * LONGEST_RAY + hypot(found.at.x - row->point.x, found.at.y - row->point.y);
}

/* Finds the nearest piece, and one that no row has before any other. False if two are as good. */
static bool look_beside_line(const mover *state, mg_pointer from, mg_pointer *best)
{
    const mg_row *row = mg_row_of_pointer(state->pointing, from);
    int steps = mg_min(LONGEST_RAY, STROKE + state->pointing->painting->design->ink_reach);
    double least = INFINITY;
    bool is_clear = false;
    for (int i = 0; i < MG_COUNT_OF(mg_around); i++) {
        mg_pointer found = from;
        if (!follow_ray(state, &found, mg_around[i], steps, 1) ||
            (row->kind == MG_TILE && swatch_of_piece(state, found.piece)->layer == MG_SEAS)) {
            continue;
        }
        found = is_small_or_thin(state, found.piece) ? off_mark(state, found) : found;
        double cost = cost_of(state, row, found);
        if (cost < least) {
            *best = found;
            least = cost;
            is_clear = true;
        } else if (cost == least && found.piece != best->piece) {
            is_clear = false;
        }
    }
    return is_clear;
}

static mapgen_status move_off_lines(mover *state)
{
    for (int i = 0; i < state->pointing->pointers.count; i++) {
        mg_pointer *pointer = &state->pointing->pointers.at[i];
        mg_pointer best = *pointer;
        if (role_of_piece(state, pointer->piece) == MG_INK &&
            look_beside_line(state, *pointer, &best)) {
            MG_TRY(move(state, pointer, best));
        }
    }
    return MAPGEN_OK;
}

mapgen_status mg_move_points(mg_pointing *pointing)
{
    mg_pool *pool = &pointing->scratch;
    int colors = pointing->sheet->swatches.count;
    mover state = {.pointing = pointing, .sheet = pointing->sheet, .pieces = pointing->pieces.at};
    MG_TRY(mg_pieces_measure(pool, &state.sides, &pointing->pieces, &pointing->sheet->raster));
    MG_TRY(mg_pieces_largest(pool, &state.largest_piece, &pointing->pieces, colors));
    MG_TRY(MG_NEW(pool, state.uses, colors));
    MG_TRY(MG_NEW(pool, state.has_point, pointing->pieces.count));
    find_scattered_colors(&state);
    for (int i = 0; i < pointing->pointers.count; i++) {
        add_point(&state, pointing->pointers.at[i]);
    }
    MG_TRY(move_off_marks(&state));
    MG_TRY(move_off_lines(&state));
    return move_off_lines(&state); /* the others' moves may have settled a tie */
}
