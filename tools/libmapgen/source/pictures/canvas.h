/* Placing a picture on a canvas of another size, where the rest is unpainted. */
#ifndef MG_CANVAS_H
#define MG_CANVAS_H

#include "source/picture.h"
#include "source/pictures/input.h"

typedef struct mg_canvas {
    /* The caller sets these, and zeroes the rest. */
    const mg_input *input;
    const mg_row_sink *target;
    int width, height;
    int64_t left, top; /* of the picture */
    double opacity;

    int picture_width, picture_height;
    mg_pixel_format picture_format, format;
    int rows_taken, rows_given;
    uint8_t *row, *blank_row;
} mg_canvas;

/* Takes the picture's rows and gives the canvas's to its target. The canvas must outlive it. */
mg_row_sink mg_canvas_sink(mg_canvas *canvas);

#endif
