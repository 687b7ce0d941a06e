/* What a game asks of its map: a player names a unit's area, or clicks on it, and is shown where
 * the unit can go.
 *
 *     cc game.c $(pkg-config --cflags --libs mapgen) -o game
 *     ./game maps/amber-sea Eskmoor
 */
#include <mapgen.h>
#include <stdio.h>
#include <stdlib.h>

static const char *title(const mapgen_area *area)
{
    return area->name ? area->name : area->id;
}

static void list_powers(const mapgen_data *data)
{
    for (size_t i = 0; i < data->power_count; i++) {
        const mapgen_power *power = data->powers[i];
        int centers = 0;
        for (size_t j = 0; j < data->area_count; j++) {
            centers += data->areas[j]->has_center && data->areas[j]->occupied_by == power;
        }
        printf("%s starts with %d centers\n", power->id, centers);
    }
}

static void list_moves(const mapgen_area *area)
{
    for (size_t i = 0; i < area->move_count; i++) {
        const mapgen_move *move = area->moves[i];
        if (move->unit == area->unit && move->from_coast == area->unit_coast) {
            printf("its unit can go to %s%s%s\n", title(move->to), move->to_coast ? "/" : "",
                   move->to_coast ? move->to_coast->name : "");
        }
    }
}

/* Ring 0 of each polygon is its shell, and any others are holes. */
static bool draw_outline(const mapgen_shape *shape)
{
    for (size_t polygon = 0; polygon < mapgen_shape_polygon_count(shape); polygon++) {
        size_t count = mapgen_shape_ring(shape, polygon, 0, NULL, 0);
        mapgen_point *points = calloc(count, sizeof *points);
        if (!points) {
            return false;
        }
        mapgen_shape_ring(shape, polygon, 0, points, count);
        printf("draw a line through %zu points from %g,%g\n", count, points[0].x, points[0].y);
        free(points);
    }
    return true;
}

static bool click(const mapgen_data *data, mapgen_point pointer)
{
    const mapgen_area *area = mapgen_area_at(data, pointer.x, pointer.y);
    if (!area) {
        return true;
    }
    const char *terrain = mapgen_area_property(area, "terrain");
    printf("%s is %s, held by %s\n", title(area), terrain ? terrain : "plain",
           area->occupied_by ? area->occupied_by->id : "nobody");
    list_moves(area);
    return draw_outline(area->shape);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: game MAP AREA\n", stderr);
        return 2;
    }
    mapgen_report *report = mapgen_report_new();
    mapgen_map *map = NULL;
    mapgen_data *data = NULL;
    const mapgen_area *named = NULL;

    bool worked = report && mapgen_open(argv[1], NULL, &map, report) == MAPGEN_OK &&
                  mapgen_data_new(map, &data, report) == MAPGEN_OK &&
                  mapgen_find_area(data, argv[2], &named, report) == MAPGEN_OK;
    if (worked) {
        list_powers(data);
        worked = click(data, named->anchor); /* as if the player had clicked there */
    }

    for (size_t i = 0; report && i < mapgen_report_size(report); i++) {
        const mapgen_finding *finding = mapgen_report_get(report, i);
        if (finding->severity == MAPGEN_ERROR) {
            fprintf(stderr, "%s\n", finding->message);
        }
    }
    mapgen_data_free(data);
    mapgen_map_free(map);
    mapgen_report_free(report);
    return worked ? 0 : 1;
}
