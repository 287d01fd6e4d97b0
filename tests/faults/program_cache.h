/* A GL loader that keeps linked programs for the next context, since linking one takes a hundred times as long as all
 * the rest of a run. */
#ifndef TEST_FAULTS_PROGRAM_CACHE_H
#define TEST_FAULTS_PROGRAM_CACHE_H

void *caching_gl_loader(const char *name);

/* How many programs have been created and not deleted since the last call. */
int take_live_programs(void);

#endif
