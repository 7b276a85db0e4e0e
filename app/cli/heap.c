/* The first touch of a page costs more than filling it does, and comes to a quarter of a large run.
 * So a second thread touches the heap as soon as it grows, ahead of the one that does the work.
 *
 * Huge pages would be simpler, but cost three times as much in a virtual machine that has given its
 * free memory back. */
#include "app/cli/heap.h"

#include <glib.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(M_TOP_PAD) && defined(MADV_POPULATE_WRITE)

#define HEADROOM (768 * 1024)
#define LARGEST_ON_HEAP (32 * 1024 * 1024)
#define MICROSECONDS_BETWEEN_LOOKS 100
#define LOOKS_BEFORE_GIVING_UP 1000

static char *end_of_heap(void)
{
    char *end = sbrk(0);
    return end - (guintptr)end % getpagesize();
}

static gpointer touch_new_pages(gpointer start)
{
    char *touched = start;
    for (guint idle = 0; idle < LOOKS_BEFORE_GIVING_UP; idle++) {
        char *end = end_of_heap();
        if (end > touched) {
            madvise(touched, end - touched, MADV_POPULATE_WRITE);
            touched = end;
            idle = 0;
        }
        g_usleep(MICROSECONDS_BETWEEN_LOOKS);
    }
    return NULL;
}

void ts_heap_warm_up(void)
{
    /* Tables too come from the heap, and what is freed stays for the next. */
    mallopt(M_TOP_PAD, HEADROOM);
    mallopt(M_MMAP_THRESHOLD, LARGEST_ON_HEAP);
    mallopt(M_TRIM_THRESHOLD, G_MAXINT);
    g_thread_unref(g_thread_new("heap", touch_new_pages, end_of_heap()));
}

#else

void ts_heap_warm_up(void)
{
}

#endif
