/* Recording a sprite whose art the flush makes. */
#include "sprite/queue.h"

bool tg_queue_add_deferred(tg_sprite_queue *queue, const throng_sprite *sprite, uint64_t ticket) {
    throng_private_queue *front = &queue->front;
    uint32_t state;
    if (!tg_queue_sprite_state(queue, sprite, &state) ||
        (front->count >= front->limit && !throng_private_make_room(front))) {
        return false;
    }
    front->play_modes[front->count] = ticket;
    throng_private_write(front, sprite, 0, throng_private_flags(sprite) | state | TG_RECORD_PLAY_MODES, false);
    return true;
}
