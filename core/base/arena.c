#include "core/base/arena.h"

#include <string.h>

/* Chunks start small, since a file may hold thousands of tiny functions. They stay small enough to
 * fit into the cache, and into the gaps that freed tables leave. */
#define FIRST_CHUNK 2048
#define LARGEST_CHUNK ((gsize)64 * 1024)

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

void *ts_arena_alloc_anew(TsArena *arena, gsize size)
{
    gboolean is_alone = size > arena->chunk_size / 2;
    char *chunk = g_malloc0(is_alone ? size : arena->chunk_size);
    arena->chunks = g_slist_prepend(arena->chunks, chunk);
    if (!is_alone) {
        arena->free = chunk + size;
        arena->room = arena->chunk_size - size;
        arena->chunk_size = MIN(arena->chunk_size + arena->chunk_size / 2, LARGEST_CHUNK);
    }
    return chunk;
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
