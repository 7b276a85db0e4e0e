/* Memory that is handed out piece by piece and released all at once. */
#pragma once

#include <glib.h>

typedef struct TsArena TsArena;

TsArena *ts_arena_new(void);
void ts_arena_free(TsArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsArena, ts_arena_free)

/* Zeroed, and aligned for pointers and 64-bit numbers. */
void *ts_arena_alloc(TsArena *arena, gsize size) G_GNUC_MALLOC;
#define TS_NEW(arena, Type, count) ((Type *)ts_arena_alloc((arena), sizeof(Type) * (gsize)(count)))

/* The copy is followed by a zero byte, so it also serves as a string. */
void *ts_arena_copy(TsArena *arena, const void *data, gsize size);
char *ts_arena_printf(TsArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
