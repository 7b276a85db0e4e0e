/* What the reader knows about X86: a few opcodes, register masks, and which registers overlap. */
#include "core/formats/mir/internal.h"

typedef struct {
    const char *prefix;
    const char *suffix; /* NULL if the prefix is the whole name. */
    TsMirClass class;
} Pattern;

#define LEAVES (TS_OP_TERMINATOR | TS_OP_RETURN)
#define TILE_READ                                                                                  \
    {                                                                                              \
        TS_MIR_TILE_READ, TS_MIR_AMX                                                               \
    }
#define EFFECT                                                                                     \
    {                                                                                              \
        TS_MIR_OTHER, TS_MIR_HAS_EFFECT                                                            \
    }

/* The first match counts. */
static const Pattern patterns[] = {
    {"COPY", NULL, {TS_MIR_COPY, 0}},
    {"PHI", NULL, {TS_MIR_PHI, TS_OP_PHI}},
    {"IMPLICIT_DEF", NULL, {TS_MIR_IMPLICIT_DEF, 0}},
    {"EH_LABEL", NULL, {TS_MIR_EH_LABEL, TS_MIR_HAS_EFFECT}},
    {"DBG_", "", {TS_MIR_OTHER, TS_OP_DEBUG}},
    {"MOV8ri", NULL, {TS_MIR_MOVE_IMMEDIATE, 0}},
    {"MOV16ri", NULL, {TS_MIR_MOVE_IMMEDIATE, 0}},
    {"MOV32ri", NULL, {TS_MIR_MOVE_IMMEDIATE, 0}},
    {"MOV32r0", NULL, {TS_MIR_MOVE_IMMEDIATE, 0}},
    {"MOV32ri64", NULL, {TS_MIR_MOVE_IMMEDIATE, 0}},
    {"MOV64ri", NULL, {TS_MIR_MOVE_IMMEDIATE, 0}},
    {"MOV64ri32", NULL, {TS_MIR_MOVE_IMMEDIATE, 0}},
    {"JMP", "", {TS_MIR_JUMP, TS_OP_TERMINATOR}},
    {"JCC", "", {TS_MIR_BRANCH, TS_OP_TERMINATOR}},
    {"RET", "", {TS_MIR_OTHER, LEAVES}},
    {"IRET", "", {TS_MIR_OTHER, LEAVES}},
    {"TCRETURN", "", {TS_MIR_OTHER, LEAVES | TS_OP_CALL}},
    {"TAILJMP", "", {TS_MIR_OTHER, LEAVES | TS_OP_CALL}},
    {"CALL", "", {TS_MIR_OTHER, TS_OP_CALL}},
    {"STATEPOINT", NULL, {TS_MIR_OTHER, TS_OP_CALL}},
    {"PATCHPOINT", NULL, {TS_MIR_OTHER, TS_OP_CALL}},
    {"ADJCALLSTACK", "", {TS_MIR_CALL_FRAME, TS_MIR_HAS_EFFECT}},
    {"PTILESTOREDV", NULL, {TS_MIR_TILE_READ, TS_MIR_AMX | TS_OP_MEMORY}},
    {"PTILEMOVROW", "V", TILE_READ},
    {"PTCVTROW", "V", TILE_READ},
    {"PTILELOADD", "V", {TS_MIR_OTHER, TS_OP_MEMORY}},
    {"PLDTILECFGV", NULL, {TS_MIR_LOAD_CONFIG, TS_OP_MEMORY}},
    {"TILERELEASE", NULL, {TS_MIR_RELEASE, TS_MIR_HAS_EFFECT}},
    /* The old interface, which before it is expanded gives its registers as numbers. */
    {"PTILE", "V", {TS_MIR_OTHER, 0}},
    {"PTDP", "V", {TS_MIR_OTHER, 0}},
    {"PTILE", "", {TS_MIR_OTHER, TS_MIR_NAMES_TMM | TS_MIR_HAS_EFFECT}},
    {"PTDP", "", {TS_MIR_OTHER, TS_MIR_NAMES_TMM | TS_MIR_HAS_EFFECT}},
    {"LDTILECFG", "", {TS_MIR_OTHER, TS_OP_MEMORY}},
    {"STTILECFG", "", {TS_MIR_OTHER, TS_OP_MEMORY}},
    {"TILELOADD", "", {TS_MIR_OTHER, TS_OP_MEMORY}},
    {"TILESTORED", "", {TS_MIR_OTHER, TS_OP_MEMORY}},
    {"DIV", "", {TS_MIR_OTHER, TS_MIR_MAY_TRAP}},
    {"IDIV", "", {TS_MIR_OTHER, TS_MIR_MAY_TRAP}},
    {"INLINEASM", "", EFFECT},
    {"REP_", "", EFFECT},
    {"LOOP", "", EFFECT},
    {"RD", "", EFFECT},
    {"CPUID", "", EFFECT},
    {"IN8", "", EFFECT},
    {"IN16", "", EFFECT},
    {"IN32", "", EFFECT},
    {"XGETBV", "", EFFECT},
    {"XBEGIN", "", EFFECT},
    {"XTEST", "", EFFECT},
    {"LOAD_", "", EFFECT},
};

static gboolean matches(TsText opcode, const Pattern *pattern)
{
    if (opcode.data[0] != pattern->prefix[0])
        return FALSE;
    if (!pattern->suffix)
        return ts_text_is(opcode, pattern->prefix);
    return ts_text_has_prefix(opcode, pattern->prefix) &&
           ts_text_has_suffix(opcode, pattern->suffix);
}

TsMirClass ts_mir_classify(TsText opcode)
{
    TsMirClass class = {TS_MIR_OTHER, 0};
    for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++) {
        if (matches(opcode, &patterns[i])) {
            class = patterns[i].class;
            break;
        }
    }
    /* Only the forms that take a memory operand have a lower-case m: MOV16rm, ADD32mi. */
    if (memchr(opcode.data, 'm', opcode.length))
        class.flags |= TS_OP_MEMORY;
    return class;
}

gboolean ts_mir_is_pure(const TsOp *op)
{
    const guint32 impure = TS_OP_LABEL | TS_OP_PHI | TS_OP_TERMINATOR | TS_OP_CALL | TS_OP_MEMORY |
                           TS_OP_DEBUG | TS_MIR_AMX | TS_MIR_NAMES_TMM | TS_MIR_MAY_TRAP |
                           TS_MIR_HAS_EFFECT;
    return !(op->flags & impure) && (op->n_results > 0 || (op->flags & TS_MIR_WRITES_PHYSICAL));
}

gboolean ts_mir_mask_clobbers_tiles(TsText operand)
{
    if (!ts_text_has_prefix(operand, "CustomRegMask"))
        return ts_text_has_prefix(operand, "csr_");
    for (char name[] = "$tmm0"; name[4] < '8'; name[4]++) {
        if (!ts_text_find(operand, name))
            return TRUE;
    }
    return FALSE;
}

const char *ts_mir_condition(const TsOp *op)
{
    static const char *const jumps[] = {"jo", "jno", "jb", "jae", "je", "jne", "jbe", "ja",
                                        "js", "jns", "jp", "jnp", "jl", "jge", "jle", "jg"};
    TsMirOperand operand;
    guint32 code;
    if (op->opcode == TS_MIR_BRANCH && ts_mir_explicit_operand(op, 1, &operand) &&
        ts_mir_number(operand.whole, &code) && code < G_N_ELEMENTS(jumps))
        return jumps[code];
    return NULL;
}

enum {
    FAMILY_GENERAL = TS_MIR_FAMILY_TMM0 + 8,
    FAMILY_VECTOR = FAMILY_GENERAL + 32,
    FAMILY_MASK = FAMILY_VECTOR + 32,
    FAMILY_SHADOW_STACK = FAMILY_MASK + 8,
    FAMILY_FLOAT_CONTROL,
    FAMILY_UNKNOWN,
};
G_STATIC_ASSERT((int)FAMILY_UNKNOWN < (int)TS_MIR_N_FAMILIES);

/* $r8d, $xmm3, $k1: a bank and a number. */
static guint numbered_family(TsText bank, guint32 number)
{
    if (ts_text_is(bank, "r") && number < 32)
        return FAMILY_GENERAL + number;
    if (ts_text_is(bank, "tmm") && number < 8)
        return TS_MIR_FAMILY_TMM0 + number;
    if (bank.length == 3 && ts_text_has_suffix(bank, "mm") && number < 32)
        return FAMILY_VECTOR + number;
    if (ts_text_is(bank, "k") && number < 8)
        return FAMILY_MASK + number;
    return FAMILY_UNKNOWN;
}

/* $rax, $eax, $ax, $al, $ah; $rsi, $sil. */
static guint lettered_family(TsText name)
{
    static const char *const stems[] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
    if (name.length == 3 && strchr("reh", name.data[0]))
        name = ts_text_between(name.data + 1, ts_text_end(name));
    if (name.length < 2 || name.length > 3)
        return FAMILY_UNKNOWN;
    gboolean is_byte = name.data[1] == 'l' || name.data[1] == 'h';
    for (guint i = 0; i < G_N_ELEMENTS(stems); i++) {
        if (name.data[0] == stems[i][0] && (is_byte ? 'x' : name.data[1]) == stems[i][1])
            return stems[i][1] == 'p' && stems[i][0] == 's' ? TS_MIR_FAMILY_STACK_POINTER
                                                            : FAMILY_GENERAL + i;
    }
    return FAMILY_UNKNOWN;
}

guint ts_mir_family(TsText name)
{
    if (name.length < 2 || name.data[0] != '$' || ts_text_is(name, "$noreg"))
        return TS_MIR_NO_FAMILY;
    if (ts_text_is(name, "$eflags") || ts_text_is(name, "$rflags"))
        return TS_MIR_FAMILY_FLAGS;
    if (ts_text_is(name, "$ssp"))
        return FAMILY_SHADOW_STACK;
    if (ts_text_is(name, "$mxcsr"))
        return FAMILY_FLOAT_CONTROL;

    const char *start = name.data + 1, *end = ts_text_end(name), *digits = start;
    while (digits < end && !g_ascii_isdigit(*digits))
        digits++;
    TsText rest = ts_text_between(digits, end);
    guint32 number;
    if (ts_text_take_number(&rest, &number))
        return numbered_family(ts_text_between(start, digits), number);
    return lettered_family(ts_text_between(start, end));
}
