/* What the name of an intrinsic tells. */
#include "core/formats/llvm/reader.h"

/* "internal", or a mangled type: i32, v4i8, p0, f16, bf16, nxv2i64. */
static gboolean is_suffix(TsText part)
{
    guint letters = 0;
    while (letters < part.length && g_ascii_isalpha(part.data[letters]))
        letters++;
    static const char *const types[] = {"i", "v", "p", "f", "bf", "nxv"};
    TsText prefix = {part.data, letters};
    return ts_text_is(part, "internal") ||
           (letters < part.length && TS_LLVM_IS_ONE_OF(prefix, types));
}

TsText ts_llvm_intrinsic_short_name(TsText callee)
{
    const char *start = callee.data + strlen("llvm."), *end = ts_text_end(callee);
    if (ts_text_has_prefix(callee, "llvm.x86."))
        start += strlen("x86.");
    else if (ts_text_has_prefix(callee, "llvm.amdgcn."))
        start += strlen("amdgcn.");
    for (const char *at = end - 1; at > start; at--) {
        if (*at != '.')
            continue;
        if (!is_suffix(ts_text_between(at + 1, end)))
            break;
        end = at;
    }
    return start < end ? ts_text_between(start, end) : callee;
}

gboolean ts_llvm_intrinsic_is_pure(TsText short_name)
{
    static const char *const names[] = {
        "smin",   "smax",   "umin",       "umax",     "abs",     "scmp",   "ucmp",   "ctpop",
        "ctlz",   "cttz",   "bitreverse", "bswap",    "fshl",    "fshr",   "expect", "fabs",
        "sqrt",   "fma",    "fmuladd",    "copysign", "floor",   "ceil",   "trunc",  "round",
        "minnum", "maxnum", "minimum",    "maximum",  "ptrmask", "vscale",
    };
    return TS_LLVM_IS_ONE_OF(short_name, names) || ts_text_has_suffix(short_name, ".sat") ||
           ts_text_has_suffix(short_name, ".with.overflow") ||
           ts_text_has_prefix(short_name, "vector.reduce.");
}
