/* Writes each register's shape into the 64-byte block that the configuration loads read:
 *
 *     byte 0: the palette     16 + 2i: the bytes per row of tmm i     48 + i: its rows
 *
 * A constant is stored once, at the entry, which is why it never constrains a load. Any other
 * value is stored where it is defined. Mirrors X86TileConfig::runOnMachineFunction(). */
#include "core/passes/amx/registers/shapes.h"

static const TsPhase phase = {
    .id = "fill",
    .title = N_("Fill the 64-byte block"),
    .short_title = N_("Fill"),
    .pseudocode = N_("clear it, store the palette\n"
                     "for each tmm in use:\n"
                     "  store its rows and bytes:\n"
                     "    constants at the entry\n"
                     "    others where defined\n"
                     "    a phi on each path"),
};

static const TsReason palette = {
    .id = "store-palette",
    .line = 1,
    .headline = N_("Byte 0 selects palette 1"),
    .explanation =
        N_("Palette 1 has eight tiles of up to 16 rows of 64 bytes. The rest of the block "
           "starts as zeros, and a register with no rows cannot be used."),
};

enum {
    REGISTER,
    ROWS,
    BYTES,
    ROWS_OFFSET,
    BYTES_OFFSET
};

static void explain_when(TsWords *words, const TsStep *step)
{
    TsRef rows = step->refs[ROWS], bytes = step->refs[BYTES];
    if (rows.kind != TS_REF_NUMBER)
        TS_SAY(words, _("{0} is stored as soon as it is known."), rows);
    if (bytes.kind != TS_REF_NUMBER && !ts_ref_equal(rows, bytes))
        TS_SAY(words, _("{0} is stored as soon as it is known."), bytes);
    if (rows.kind == TS_REF_NUMBER || bytes.kind == TS_REF_NUMBER)
        TS_SAY(words, _("A constant is stored once, at the function's entry."));
    if ((rows.kind == TS_REF_NUMBER && rows.number > TS_TMM_MAX_ROWS) ||
        (bytes.kind == TS_REF_NUMBER && bytes.number > TS_TMM_MAX_BYTES))
        TS_SAY(words, _("That is more than a register holds, so the load will fault."));
}

#define STORED(reason_id, pseudocode_line)                                                         \
    {                                                                                              \
        .id = (reason_id), .line = (pseudocode_line),                                              \
        .headline = N_("{0} has the shape {1} × {2}"),                                             \
        .explanation =                                                                             \
            N_("The rows, {1}, go into byte {3}. The bytes per row, {2}, go into the two "         \
               "bytes from {4}."),                                                                 \
        .explain = explain_when,                                                                   \
    }

static const TsReason stored_constants = STORED("store-constant-shape", 4);
static const TsReason stored_values = STORED("store-shape", 5);

static const TsReason phi_of_constants = {
    .id = "store-phi-of-constants",
    .line = 6,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} is stored on each path"),
    .explanation =
        N_("{0} is {1} from {2} but {3} from {4}, so each of them must store its own "
           "number. LLVM 22 stores just one, at the entry, and {5} has the wrong shape on "
           "the other path."),
};

/* Takes the step if `value` is a phi with two different constants among its inputs. */
static void store_on_each_path(TsRun *run, const TsValue *value, const TsRegister *reg)
{
    const TsBlock *first_block = NULL;
    gint64 first = 0, number;
    for (guint i = 0; value && i < ts_value_n_incoming(value); i++) {
        TsIncoming incoming = ts_value_incoming(value, i);
        if (!ts_amx_is_constant(run->function, incoming.operand, &number) || number < 0)
            continue;
        if (!first_block) {
            first_block = incoming.from;
            first = number;
        } else if (number != first) {
            TS_STEP(run, &phi_of_constants, TS_VALUE(value), TS_NUMBER(first),
                    TS_BLOCK(first_block), TS_NUMBER(number), TS_BLOCK(incoming.from),
                    TS_REGISTER(reg));
            return;
        }
    }
}

void ts_tmm_fill_block(TsRun *run, const TsTmmBinding *binding)
{
    ts_run_begin_phase(run, &phase);
    TS_FACT_SET(run, TS_TMM_FACT_WRITTEN, TS_NOTHING, TS_NUMBER(run->steps->len));
    TS_STEP(run, &palette, TS_BLOCK(run->function->entry));
    for (guint i = 0; i < TS_TMM_COUNT && binding->shapes[i]; i++) {
        const TsTmmShape *shape = binding->shapes[i];
        const TsRegister *reg = &ts_tmm_registers[i];
        TS_FACT_SET(run, TS_TMM_FACT_WRITTEN, TS_REGISTER(reg), TS_NUMBER(run->steps->len));
        TS_STEP(run, shape->rows.value || shape->bytes.value ? &stored_values : &stored_constants,
                TS_REGISTER(reg), ts_tmm_dimension_ref(run, shape->rows),
                ts_tmm_dimension_ref(run, shape->bytes), TS_NUMBER(TS_TMM_ROWS_OFFSET + i),
                TS_NUMBER(TS_TMM_BYTES_OFFSET + 2 * i));
        store_on_each_path(run, shape->rows.value, reg);
        if (shape->bytes.value != shape->rows.value)
            store_on_each_path(run, shape->bytes.value, reg);
    }
}
