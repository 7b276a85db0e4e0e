/* Memory that is handed out piece by piece and released all at once. */
#pragma once

#include <glib.h>

/* Its fields are private. */
typedef struct {
    char *free;
    gsize room, chunk_size;
    GSList *chunks;
} TsArena;

TsArena *ts_arena_new(void);
void ts_arena_free(TsArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsArena, ts_arena_free)

/* For ts_arena_alloc(), when the present chunk has no room. */
void *ts_arena_alloc_anew(TsArena *arena, gsize size) G_GNUC_MALLOC;

/* Zeroed, and aligned for pointers and 64-bit numbers. */
static inline void *ts_arena_alloc(TsArena *arena, gsize size)
{
    size = (size + sizeof(guint64) - 1) / sizeof(guint64) * sizeof(guint64);
    if (size >= arena->room)
        return ts_arena_alloc_anew(arena, size);
    arena->room -= size;
    return (arena->free += size) - size;
}

#define TS_NEW(arena, Type, count) ((Type *)ts_arena_alloc((arena), sizeof(Type) * (gsize)(count)))

/* The copy is followed by a zero byte, so it also serves as a string. */
void *ts_arena_copy(TsArena *arena, const void *data, gsize size);
char *ts_arena_printf(TsArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
