/* A reference to anything that a step, a fact, a sentence or a picture can be about. */
#pragma once

#include "core/ir/history.h"

typedef enum {
    TS_TONE_PLAIN,
    TS_TONE_ACCENT,
    TS_TONE_GOOD,
    TS_TONE_WARNING,
    TS_TONE_BAD,
} TsTone;

/* A pass's static word for a role, a flag, a marker, a band, a list or an answer. */
typedef struct {
    const char *id;
    const char *label;   /* Marked with N_(), as is `meaning`. */
    const char *meaning; /* A sentence for tooltips, or NULL. */
    const char *symbol;  /* One character that tells it apart without colour, or NULL. */
    TsTone tone;
} TsTag;

/* A static description of a register. It takes column u of its file if bit u of `units` is set. */
typedef struct {
    const char *name; /* "ZA1.S", "tmm3" */
    guint32 units;
} TsRegister;

typedef enum {
    TS_STRETCH_LIVE_IN = 1 << 0,
    TS_STRETCH_LIVE_OUT = 1 << 1,
    TS_STRETCH_CUT = 1 << 2, /* The operation at `to` ends it by force, as a call does. */
} TsStretchFlags;

/* Rows of the listing within one block. */
typedef struct {
    const TsPlacement *from, *to;
    TsStretchFlags flags;
} TsStretch;

/* The comments give each kind as a sentence shows it. */
typedef enum {
    TS_REF_NONE,
    TS_REF_VALUE,    /* %acc */
    TS_REF_OP,       /* tile_store */
    TS_REF_LINE,     /* 11, the operation's line in the file */
    TS_REF_BLOCK,    /* ^loop */
    TS_REF_EDGE,     /* ^body → ^loop */
    TS_REF_REGISTER, /* ZA1.S */
    TS_REF_SLOT,     /* memory 16 */
    TS_REF_NUMBER,   /* 42 */
    TS_REF_MASK,     /* 0xeeee */
    TS_REF_CODE,     /* Text from the program, not to be translated. */
    TS_REF_TAG,      /* Its label. */
    TS_REF_LIST,     /* %a, %b and %c; a long one is cut short */
    TS_REF_PATH,     /* ^entry → ^loop → ^exit; the CFG draws it */
    TS_REF_STRETCH,
} TsRefKind;

typedef struct TsRef TsRef;
struct TsRef {
    TsRefKind kind;
    guint32 length; /* Of code, a list or a path. */
    union {
        const TsValue *value;
        const TsOp *op;
        const TsBlock *block;
        const TsEdge *edge;
        const TsRegister *reg;
        const char *code;
        const TsTag *tag;
        const TsRef *items;
        const TsStretch *stretch;
        gint64 number;
    };
};

#define TS_NOTHING ((TsRef){.kind = TS_REF_NONE})
#define TS_VALUE(v) ((TsRef){.kind = TS_REF_VALUE, .value = (v)})
#define TS_OP(o) ((TsRef){.kind = TS_REF_OP, .op = (o)})
#define TS_LINE(o) ((TsRef){.kind = TS_REF_LINE, .op = (o)})
#define TS_BLOCK(b) ((TsRef){.kind = TS_REF_BLOCK, .block = (b)})
#define TS_EDGE(e) ((TsRef){.kind = TS_REF_EDGE, .edge = (e)})
#define TS_REGISTER(r) ((TsRef){.kind = TS_REF_REGISTER, .reg = (r)})
#define TS_SLOT(n) ((TsRef){.kind = TS_REF_SLOT, .number = (n)})
#define TS_NUMBER(n) ((TsRef){.kind = TS_REF_NUMBER, .number = (n)})
#define TS_MASK(n) ((TsRef){.kind = TS_REF_MASK, .number = (n)})
#define TS_TAG(t) ((TsRef){.kind = TS_REF_TAG, .tag = (t)})
#define TS_CODE(text) ts_code_ref(text)
/* Borrows the array. To keep a list in a step or a fact, use ts_run_list(). */
#define TS_LIST(refs, n) ((TsRef){.kind = TS_REF_LIST, .length = (n), .items = (refs)})

/* Its arguments as a list that lasts to the end of the enclosing block. */
#define TS_REFS(...)                                                                               \
    TS_LIST(((const TsRef[]){TS_NOTHING, __VA_ARGS__}) + 1,                                        \
            sizeof((const TsRef[]){TS_NOTHING, __VA_ARGS__}) / sizeof(TsRef) - 1)

static inline TsRef ts_code_ref(TsText text)
{
    return (TsRef){.kind = TS_REF_CODE, .length = text.length, .code = text.data};
}

/* Whether both stand for the same thing. An operation and its line do. */
gboolean ts_ref_equal(TsRef a, TsRef b);
/* Whether `ref` is `thing`, or a list or path that holds it. */
gboolean ts_ref_mentions(TsRef ref, TsRef thing);
