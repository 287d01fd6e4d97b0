/* Finds the clips that a character lacks and its fellows have. Two sheets are fellows when they lie near each other or
 * were both named, and each has at least half of the other's clips. So a door is never compared with a knight. */
#include "check.h"

#include <stdio.h>

typedef struct tally {
    bool own;        /* the character has this clip, or does without it on purpose */
    uint32_t votes;  /* fellows that have it */
    const char *who; /* the first of them */
} tally;

static uint32_t count_shared(const character *other, const tally *clips) {
    uint32_t shared = 0;
    for (uint32_t i = 0; i < other->clips.count; i++) {
        shared += clips[other->clips.items[i]].own;
    }
    return shared;
}

static void mark_own(const tg_indices *names, tally *clips) {
    for (uint32_t i = 0; i < names->count; i++) {
        clips[names->items[i]].own = true;
    }
}

/* Returns how many fellows there are. */
static uint32_t collect_votes(const checker *check, const character *one, tally *clips) {
    uint32_t fellows = 0;
    bool is_lesser = false;
    for (uint32_t i = 0; i < check->characters.count; i++) {
        const character *other = &check->characters.items[i];
        uint32_t shared = count_shared(other, clips);
        bool is_near = other->district == one->district || (other->named && one->named);
        if (other == one || !is_near || shared * 2 < TG_MAX(one->clips.count, other->clips.count)) {
            continue;
        }
        fellows++;
        is_lesser = shared == one->clips.count;
        for (uint32_t j = 0; j < other->clips.count; j++) {
            tally *clip = &clips[other->clips.items[j]];
            clip->who = clip->votes++ ? clip->who : other->path;
        }
    }
    /* Where just two each have clips of their own, neither sets the rule. */
    return fellows == 1 && !is_lesser ? 0 : fellows;
}

static void compare(checker *check, const character *one, tally *clips) {
    mark_own(&one->clips, clips);
    uint32_t fellows = collect_votes(check, one, clips);
    mark_own(&one->waived, clips);
    for (uint32_t i = 0; fellows && i < check->clip_names.texts.count; i++) {
        if (clips[i].own || clips[i].votes * 2 <= fellows) {
            continue;
        }
        char others[32] = " has";
        if (clips[i].votes > 1) {
            snprintf(others, sizeof others, " and %u more have", clips[i].votes - 1);
        }
        char message[TG_MESSAGE_SIZE];
        snprintf(message, sizeof message, "%s: it lacks the clip '%s', which %s%s", one->path,
                 check->clip_names.texts.items[i], clips[i].who, others);
        report_warning(check, message);
    }
}

void compare_fellows(checker *check) {
    uint32_t count = check->clip_names.texts.count;
    tally *clips = tg_alloc(&check->allocator, count, sizeof *clips);
    need(clips);
    for (uint32_t i = 0; i < check->characters.count; i++) {
        memset(clips, 0, count * sizeof *clips);
        compare(check, &check->characters.items[i], clips);
    }
    tg_free(&check->allocator, clips);
}
