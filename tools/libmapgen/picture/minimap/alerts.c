/* Turns a game's events into blips: whether each is good or bad for the player, and whether the
 * rate limit hides it. */
#include "picture/minimap/signs.h"

enum {
    MIN_INTERVAL_MS = 60,
    GRID_SIDE = 12
};

/* A kind with no cooldown is never throttled, and does not delay other kinds. */
static const double cooldowns[MG_ALERT_KINDS] = {[MAPGEN_TROOPS_ATTACKED] = 750,
                                                 [MAPGEN_STRUCTURE_ATTACKED] = 1500,
                                                 [MAPGEN_CAPTURE_STARTED] = 2500,
                                                 [MAPGEN_CAPTURE_CONTESTED] = 2500};

void mg_throttle_begin(mg_throttle *throttle)
{
    for (int kind = 0; kind < MG_THROTTLED_KINDS; kind++) {
        throttle->last_shown_at[kind] = -INFINITY;
    }
    for (int slot = 0; slot < MG_COOLDOWN_SLOTS; slot++) {
        throttle->slots[slot].key = MG_NONE;
    }
}

/* Times are compared by their distance either way, so that a clock that is set back, as when a
 * saved game is loaded, does not silence the alerts until it has caught up. */
bool mapgen_minimap_may_alert(const mapgen_minimap *minimap, mapgen_alert_kind kind, double now)
{
    return fabs(now - minimap->throttle.last_shown_at[(unsigned)kind % MG_THROTTLED_KINDS]) >=
           MIN_INTERVAL_MS;
}

/* Gives false if this kind is still cooling down in this cell. Cooldowns are kept in a small hash
 * table, where a collision replaces the old entry and so only ends its cooldown early. */
static bool start_cooldown(mapgen_minimap *minimap, const mapgen_alert *alert, double now)
{
    mg_throttle *throttle = &minimap->throttle;
    mg_point pixel = mg_pixel_of_world(&minimap->projection, alert->at);
    int column = pixel.x * GRID_SIDE / minimap->projection.size;
    int row = pixel.y * GRID_SIDE / minimap->projection.size;
    int key = ((int)alert->kind * GRID_SIDE + row) * GRID_SIDE + column;
    /* A fight raises several kinds in neighbouring cells, and these factors give them different
     * slots. */
    int slot =
        (column + 5 * row + 16 * (int)alert->kind + 8 * ((int)alert->kind / 2)) % MG_COOLDOWN_SLOTS;
    if (throttle->slots[slot].key == key &&
        fabs(now - throttle->slots[slot].shown_at) < cooldowns[alert->kind]) {
        return false;
    }
    throttle->slots[slot].key = key;
    throttle->slots[slot].shown_at = now;
    for (int kind = 0; kind < MG_ALERT_KINDS; kind++) {
        throttle->last_shown_at[kind] = cooldowns[kind] > 0 ? now : -INFINITY;
    }
    return true;
}

/* An event hurts the owner and helps the actor, except that a contest holds the capturer up. */
static mapgen_tone impact_of(const mapgen_minimap *minimap, const mapgen_alert *alert)
{
    int player = minimap->snapshot.player;
    if (!mg_is_player(minimap, alert->owner) && !mg_is_player(minimap, alert->actor)) {
        return MAPGEN_TONE_NEUTRAL;
    }
    bool is_attack = alert->kind <= MAPGEN_STRUCTURE_ATTACKED;
    bool gains = is_attack ? alert->owner != player : alert->actor == player;
    return gains != (alert->kind == MAPGEN_CAPTURE_CONTESTED) ? MAPGEN_TONE_SUCCESS
                                                              : MAPGEN_TONE_DANGER;
}

static const char *fault_of(const mapgen_minimap *minimap, const mapgen_alert *alert, double now)
{
    if (!alert || alert->struct_size < sizeof *alert) {
        return "lacks its size. Set struct_size to its sizeof";
    }
    if ((unsigned)alert->kind >= MG_ALERT_KINDS) {
        return "is of an unknown kind. Give a mapgen_alert_kind";
    }
    if (!mg_is_team(minimap, alert->owner) || !mg_is_team(minimap, alert->actor)) {
        return "has an unknown team. Give 0, or a team's number";
    }
    return isfinite(now) ? mg_position_fault(alert->at) : "has no time. Give milliseconds";
}

/* Only a blip that is shown counts towards the rate limit or starts a cooldown. */
static bool shows(mapgen_minimap *minimap, const mapgen_alert *alert, double now)
{
    if (!mapgen_minimap_may_alert(minimap, alert->kind, now) ||
        !(mg_is_player(minimap, alert->actor) ||
          mg_is_in_sight(minimap, alert->owner, alert->at))) {
        return false;
    }
    return cooldowns[alert->kind] == 0 || start_cooldown(minimap, alert, now);
}

mapgen_status mapgen_minimap_alert(mapgen_minimap *minimap, const mapgen_alert *alert, double now,
                                   const mapgen_sign **blip, mapgen_report *report)
{
    *blip = NULL;
    const char *fault = fault_of(minimap, alert, now);
    if (fault) {
        return MG_FAIL(report, MAPGEN_BAD_CALL, "bad-frame", "minimap: the alert %s.", fault);
    }
    if (shows(minimap, alert, now)) {
        minimap->blip = mg_blip_sign(minimap, alert->kind, impact_of(minimap, alert), alert->at);
        *blip = &minimap->blip;
    }
    return MAPGEN_OK;
}
