/* A host that leaves GL in the worst state it can. */
#ifndef TEST_EMBEDDING_HOSTILE_H
#define TEST_EMBEDDING_HOSTILE_H

/* Goes through the state tables of OpenGL 3.3 or OpenGL ES 3.0, and sets all but the framebuffer that is drawn to. */
void make_gl_hostile(void);

/* Undoes just enough for a blit and headless_read. */
void allow_reading(void);

#endif
