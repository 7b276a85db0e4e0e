#include "core/trace/ref.h"

static TsRefKind kind_of_thing(TsRef ref)
{
    return ref.kind == TS_REF_LINE ? TS_REF_OP : ref.kind;
}

gboolean ts_ref_equal(TsRef a, TsRef b)
{
    if (kind_of_thing(a) != kind_of_thing(b))
        return FALSE;
    switch (a.kind) {
    case TS_REF_NONE:
        return TRUE;
    case TS_REF_CODE:
        return ts_text_equal((TsText){a.code, a.length}, (TsText){b.code, b.length});
    case TS_REF_SLOT:
    case TS_REF_NUMBER:
    case TS_REF_MASK:
        return a.number == b.number;
    default:
        return a.items == b.items; /* All the other members are pointers too. */
    }
}

gboolean ts_ref_mentions(TsRef ref, TsRef thing)
{
    if (ref.kind == TS_REF_LIST || ref.kind == TS_REF_PATH) {
        for (guint i = 0; i < ref.length; i++) {
            if (ts_ref_mentions(ref.items[i], thing))
                return TRUE;
        }
    }
    return ts_ref_equal(ref, thing);
}
