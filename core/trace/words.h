/* Plain text that remembers which of its parts name a value, block or register, so that they can
 * be coloured and clicked. It is never markup, and always valid UTF-8. */
#pragma once

#include "core/formats/format.h"
#include "core/trace/ref.h"

/* Bytes of the text. Marks are in order and do not overlap. */
typedef struct {
    guint32 start, end;
    TsRef ref; /* May be nothing, where the mark only dims. */
    gboolean dim;
} TsMark;

typedef struct {
    GString *text;
    GArray *marks;
    const TsSource *source; /* For line numbers; may be NULL if none is mentioned. */
} TsWords;

TsWords *ts_words_new(const TsSource *source);
void ts_words_free(TsWords *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsWords, ts_words_free)

void ts_words_add_text(TsWords *words, TsText text);
void ts_words_add_ref(TsWords *words, TsRef ref);
void ts_words_add_words(TsWords *words, const TsWords *more);
/* Cuts the text to `cells` columns of a monospace font, the last of them an ellipsis. */
void ts_words_shorten(TsWords *words, guint cells);

/* Appends a translated sentence in which {0}, {1} and so on stand for the items of `refs`. */
void ts_words_say(TsWords *words, const char *sentence, TsRef refs);
#define TS_SAY(words, sentence, ...) ts_words_say((words), (sentence), TS_REFS(__VA_ARGS__))

typedef enum {
    TS_DETAIL_ABRIDGED, /* What the format thinks worth reading. */
    TS_DETAIL_FULL,     /* All of it, with the rest dimmed. */
} TsDetail;

/* Appends an operation on one line, as it read at `step`. A label shows its block's name and,
 * except in the entry block, its arguments. */
void ts_words_add_op(TsWords *words, const TsFunction *function, const TsOp *op, guint step,
                     TsDetail detail);

/* The width of UTF-8 text in a monospace font. */
guint ts_count_cells(TsText text);
