/* Every path has an outline of its own, so that none relies on colour. */
#include "picture/minimap/signs.h"

const char *const mg_alert_words[MG_ALERT_KINDS] = {"troops_attacked",  "structure_attacked",
                                                    "capture_started",  "capture_contested",
                                                    "capture_finished", "shrine"};
const char *const mg_landmark_words[MG_LANDMARK_KINDS] = {
    "shrine_dormant", "shrine_awakened", "shrine_cleared", "vein_neutral",
    "vein_owned",     "vein_enemy",      "vein_destroyed"};

static const mg_rgb tone_colors[] = {
    [MAPGEN_TONE_NEUTRAL] = 0xfff8e4,  [MAPGEN_TONE_SUCCESS] = 0x58c25a,
    [MAPGEN_TONE_DANGER] = 0xf0402c,   [MAPGEN_TONE_GOLD] = 0xf7c62f,
    [MAPGEN_TONE_DISABLED] = 0x9c968c, [MAPGEN_TONE_ARCANE] = 0xb88cf5};

static const struct {
    const char *path;
    double lifetime;
} blips[MG_ALERT_KINDS] = {
    /* Crossed blades */
    {"M-6 -6L-3 -5.4L0 -2.2L3 -5.4L6 -6L5.4 -3L2.2 0L5.6 3.6L3.6 5.6L0 2.2L-3.6 5.6L-5.6 3.6L-2.2 0"
     "L-5.4 -3Z",
     1500},
    /* A flame */
    {"M0.5 -7.5L2.6 -2.2L4.4 -4L5.6 1.6L3.2 6L-3.2 6L-5.6 1.8L-4.2 -3.2L-2.4 -1.2Z", 2000},
    /* An arrow that comes down */
    {"M-2.4 -6.5L2.4 -6.5L2.4 -1L6.2 -1L0 6.5L-6.2 -1L-2.4 -1Z", 2500},
    /* An hourglass */
    {"M-5.4 -6L5.4 -6L1.2 0L5.4 6L-5.4 6L-1.2 0Z", 2500},
    /* A crown */
    {"M-7 -4.6L-3.2 -0.6L0 -6.4L3.2 -0.6L7 -4.6L5.4 5L-5.4 5Z", 3500},
    /* A star of five points */
    {"M0 -7.6L2 -2.7L7.2 -2.3L3.2 1L4.5 6.1L0 3.4L-4.5 6.1L-3.2 1L-7.2 -2.3L-2 -2.7Z", 3500}};

static const struct {
    const char *path;
    mapgen_tone tone;
    double pulse;
} landmarks[MG_LANDMARK_KINDS] = {
    /* An obelisk, a spark, and a broken obelisk */
    {"M0 -6L2 -3.6L2 1.8L4.2 1.8L4.2 4L-4.2 4L-4.2 1.8L-2 1.8L-2 -3.6Z", MAPGEN_TONE_ARCANE, 0},
    {"M0 -6.5L1.7 -1.7L6.5 0L1.7 1.7L0 6.5L-1.7 1.7L-6.5 0L-1.7 -1.7Z", MAPGEN_TONE_ARCANE, 1400},
    {"M-2 -3.4L0 -1.4L2 -2L2 1.8L4.2 1.8L4.2 4L-4.2 4L-4.2 1.8L-2 1.8Z", MAPGEN_TONE_DISABLED, 0},
    /* A lozenge, an ingot, a spike, and a nugget split in two */
    {"M0 -4.6L3.6 0L0 4.6L-3.6 0Z", MAPGEN_TONE_GOLD, 0},
    {"M-2.6 -2.6L2.6 -2.6L4.6 2.6L-4.6 2.6Z", MAPGEN_TONE_SUCCESS, 0},
    {"M-4.2 -3.4L4.2 -3.4L0 4.4Z", MAPGEN_TONE_DANGER, 0},
    {"M-1.2 -4L-1.2 3.4L-4.6 0Z M1.2 -3L4.6 0.6L1.2 4.2Z", MAPGEN_TONE_DISABLED, 0}};

/* The foot of its pole is on the goal. */
static const char flag_path[] = "M-0.6 -8L6.4 -5.4L0.6 -2.8L0.6 0L-0.6 0Z";
static const double blip_pulse = 750;

static mapgen_sign finish(const mapgen_minimap *minimap, mapgen_sign sign, mapgen_point world)
{
    sign.at = mg_from_world(&minimap->projection, world);
    sign.color = tone_colors[sign.tone];
    sign.outline = mg_with_outline(sign.color).outline;
    sign.pulse = minimap->reduces_motion ? 0 : sign.pulse;
    return sign;
}

mapgen_sign mg_blip_sign(const mapgen_minimap *minimap, mapgen_alert_kind kind, mapgen_tone impact,
                         mapgen_point world)
{
    mapgen_sign sign = {.name = mg_alert_words[kind],
                        .path = blips[kind].path,
                        .tone = impact,
                        .lifetime = blips[kind].lifetime,
                        .pulse = blip_pulse};
    return finish(minimap, sign, world);
}

mapgen_sign mg_flag_sign(const mapgen_minimap *minimap, mapgen_point world)
{
    mapgen_sign sign = {.name = "destination", .path = flag_path, .tone = MAPGEN_TONE_SUCCESS};
    return finish(minimap, sign, world);
}

mapgen_sign mg_landmark_sign(const mapgen_minimap *minimap, mapgen_landmark_kind kind,
                             mapgen_point world)
{
    mapgen_sign sign = {.name = mg_landmark_words[kind],
                        .path = landmarks[kind].path,
                        .tone = landmarks[kind].tone,
                        .pulse = landmarks[kind].pulse};
    return finish(minimap, sign, world);
}

void mapgen_minimap_set_reduced_motion(mapgen_minimap *minimap, bool is_on)
{
    bool has_changed = false;
    minimap->reduces_motion = is_on;
    for (int i = 0; i < minimap->landmarks.count; i++) {
        mapgen_sign *sign = &minimap->landmarks.at[i];
        for (int kind = 0; kind < MG_LANDMARK_KINDS; kind++) {
            double pulse = is_on ? 0 : landmarks[kind].pulse;
            if (sign->name == mg_landmark_words[kind] && sign->pulse != pulse) {
                sign->pulse = pulse;
                has_changed = true;
            }
        }
    }
    minimap->revisions[MAPGEN_LANDMARKS] += has_changed;
}
