/* The caller's options, as the stages see them. Every function accepts NULL. */
#ifndef MG_OPTIONS_H
#define MG_OPTIONS_H

#include "mapgen.h"

/* Where inputs are read from: NULL for the disk. */
const mapgen_files *mg_options_files(const mapgen_options *options);
const char *mg_options_config(const mapgen_options *options);
const char *mg_options_style(const mapgen_options *options);
const char *mg_options_expected(const mapgen_options *options);
/* 1 or more. */
int mg_options_threads(const mapgen_options *options);
bool mg_options_prune(const mapgen_options *options);
/* Tells the caller that a stage begins. `stage` is static text, such as "tracing borders". */
void mg_announce(const mapgen_options *options, const char *stage);

#endif
