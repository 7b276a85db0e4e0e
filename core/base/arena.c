#include "core/base/arena.h"

#include <string.h>
#include <sys/mman.h>

/* Chunks start small, since a file may hold thousands of tiny functions. */
#define FIRST_CHUNK 2048
#define LARGEST_CHUNK ((gsize)2 * 1024 * 1024) /* One huge page. */
#define N_SMALL_CHUNKS 12 /* Up to 6 MiB in all, so that a huge page wastes little. */
#define ALIGNMENT 8

struct TsArena {
    GSList *chunks, *huge_chunks;
    char *free;
    gsize room, chunk_size;
    guint n_chunks;
};

TsArena *ts_arena_new(void)
{
    TsArena *arena = g_new0(TsArena, 1);
    arena->chunk_size = FIRST_CHUNK;
    return arena;
}

void ts_arena_free(TsArena *arena)
{
    g_slist_free_full(arena->chunks, g_free);
    g_slist_free_full(arena->huge_chunks, g_aligned_free);
    g_free(arena);
}

static char *add_chunk(TsArena *arena, gsize size)
{
    arena->chunks = g_slist_prepend(arena->chunks, g_malloc0(size));
    return arena->chunks->data;
}

/* In small pages, a tenth of the time on a large function goes into page faults. */
static char *add_huge_chunk(TsArena *arena)
{
    char *chunk = g_aligned_alloc(1, LARGEST_CHUNK, LARGEST_CHUNK);
#ifdef MADV_HUGEPAGE
    madvise(chunk, LARGEST_CHUNK, MADV_HUGEPAGE);
#endif
    arena->huge_chunks = g_slist_prepend(arena->huge_chunks, chunk);
    return memset(chunk, 0, LARGEST_CHUNK);
}

void *ts_arena_alloc(TsArena *arena, gsize size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->room || !arena->free) {
        if (size > arena->chunk_size / 2)
            return add_chunk(arena, size);
        arena->free = ++arena->n_chunks > N_SMALL_CHUNKS ? add_huge_chunk(arena)
                                                         : add_chunk(arena, arena->chunk_size);
        arena->room = arena->chunk_size;
        arena->chunk_size = MIN(2 * arena->chunk_size, LARGEST_CHUNK);
    }
    void *memory = arena->free;
    arena->free += size;
    arena->room -= size;
    return memory;
}

void *ts_arena_copy(TsArena *arena, const void *data, gsize size)
{
    void *copy = ts_arena_alloc(arena, size + 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *ts_arena_printf(TsArena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return ts_arena_copy(arena, text, strlen(text));
}
