package heap

// Where Go links the C library, glibc reserves 64 MB of address space for each
// thread, and under ulimit -v the program then dies before it has read anything.
// kubelore allocates almost nothing in C, so one arena is enough.

/*
#include <malloc.h>

#ifdef M_ARENA_MAX
__attribute__((constructor)) static void one_arena(void) { mallopt(M_ARENA_MAX, 1); }
#endif
*/
import "C"
