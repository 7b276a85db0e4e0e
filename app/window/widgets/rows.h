/* A list whose rows are worded only as they are drawn, so that a million cost no more than ten.
 * (GtkListView keeps about 200 rows ready, and would word them all at each jump.) */
#pragma once

#include "app/window/widgets/scrollable.h"

#define TS_NO_ROW G_MAXUINT

typedef struct {
    TsWords *words;     /* The list frees them. */
    guint step;         /* Whose colours the words take; it starts as the player's. */
    const char *marker; /* A sign before the text, or NULL. */
    TsTone tone;        /* Of the marker. */
    gboolean indented, bold, dim;
} TsRow;

typedef void (*TsRowFunc)(gpointer data, guint index, TsRow *row);

#define TS_TYPE_ROWS (ts_rows_get_type())
G_DECLARE_FINAL_TYPE(TsRows, ts_rows, TS, ROWS, TsScrollable)

/* Signal: "activated" (guint index), by a click or Enter. A list that is not focusable is only for
 * reading: its rows are closer, its current one is highlighted, and a click picks a name in it. */

void ts_rows_set_source(TsRows *self, TsRowFunc describe, gpointer data);
/* Draws the list anew, and scrolls to `current` unless that is TS_NO_ROW. */
void ts_rows_update(TsRows *self, guint n_rows, guint current);
/* Adds rows at the end, without scrolling or moving the cursor. */
void ts_rows_extend(TsRows *self, guint n_rows);
/* Asks for the height of so many rows. */
void ts_rows_reserve(TsRows *self, guint n_rows);
