/* A GL loader that counts the calls which are slow on real drivers. */
#ifndef TEST_EMBEDDING_GL_SPY_H
#define TEST_EMBEDDING_GL_SPY_H

#include <stddef.h>

typedef struct gl_counts {
    int reads; /* glGet*, glIsEnabled and glGetError */
    int links;
    int direct_uploads, staged_uploads; /* to textures: from memory, and from a pixel unpack buffer */
    int uploads_in_flight; /* direct, to a 2D texture that a draw of this frame or the two before had bound */
    int draws, draws_without_attribute_0;
    size_t largest_allocation; /* of a buffer */
    size_t largest_table;      /* that was allocated: an integer texture */
} gl_counts;

void *spying_gl_loader(const char *name);

/* Returns the counts since the last call. */
gl_counts take_gl_counts(void);

void end_spied_frame(void);

#endif
