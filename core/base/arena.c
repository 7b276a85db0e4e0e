#include "core/base/arena.h"

#include <string.h>

/* Chunks start small, since a file may hold thousands of tiny functions. They stay small enough to
 * fit into the cache, and into the gaps that freed tables leave. */
#define FIRST_CHUNK 2048
#define LARGEST_CHUNK ((gsize)128 * 1024)
#define ALIGNMENT 8

struct TsArena {
    GSList *chunks;
    char *free;
    gsize room, chunk_size;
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
    g_free(arena);
}

static char *add_chunk(TsArena *arena, gsize size)
{
    arena->chunks = g_slist_prepend(arena->chunks, g_malloc0(size));
    return arena->chunks->data;
}

void *ts_arena_alloc(TsArena *arena, gsize size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->room || !arena->free) {
        if (size > arena->chunk_size / 2)
            return add_chunk(arena, size);
        arena->free = add_chunk(arena, arena->chunk_size);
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
