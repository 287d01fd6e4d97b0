/* A GL loader that counts the calls which are slow on real drivers. */
#ifndef TEST_EMBEDDING_GL_SPY_H
#define TEST_EMBEDDING_GL_SPY_H

#include <stddef.h>

typedef struct gl_counts {
    int reads; /* glGet*, glIsEnabled and glGetError */
    int links;
    int direct_uploads, staged_uploads; /* to textures: from memory, and from a pixel unpack buffer */
    int draws, draws_without_attribute_0;
    size_t largest_allocation; /* of a buffer */
} gl_counts;

void *spying_gl_loader(const char *name);

/* Returns the counts since the last call. */
gl_counts take_gl_counts(void);

#endif
