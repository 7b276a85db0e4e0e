/* The 64 bytes that ldtilecfg reads, sixteen to a line, with those just written marked. */
#include "app/draw/pictures/tmm/tmm.h"

#define PER_LINE 16
#define LEFT 24.0
#define BYTE_WIDTH 21.0
#define LINE_HEIGHT 20.0

typedef struct {
    guint offset, size;
    TsRef value; /* Nothing while it is zero. */
    TsRef owner; /* Its register, or nothing. */
    gboolean is_reserved, is_fresh;
    const char *meaning;
} Field;

static Field field_at(guint offset)
{
    Field field = {.offset = offset, .size = 1};
    guint bytes = offset - TS_TMM_BYTES_OFFSET, rows = offset - TS_TMM_ROWS_OFFSET;
    if (offset == 0) {
        field.meaning = _("Byte {0}: the palette.");
    } else if (offset == 1) {
        field.meaning = _("Byte {0}: the row at which an interrupted load resumes.");
    } else if (bytes < 2 * TS_TMM_COUNT) {
        field.size = 2;
        field.owner = TS_REGISTER(&ts_tmm_registers[bytes / 2]);
        field.meaning = _("From byte {0}: the bytes per row of {1}.");
    } else if (rows < TS_TMM_COUNT) {
        field.owner = TS_REGISTER(&ts_tmm_registers[rows]);
        field.meaning = _("Byte {0}: the rows of {1}.");
    } else {
        field.is_reserved = TRUE;
        field.meaning = _("Byte {0} is reserved, and must be zero.");
    }
    return field;
}

static void read_field(const TsStep *step, Field *field)
{
    gboolean is_palette = field->offset == 0;
    if (!is_palette && field->owner.kind == TS_REF_NONE)
        return;
    TsRef written = ts_tmm_fact(step, TS_TMM_FACT_WRITTEN, field->owner);
    if (written.kind == TS_REF_NONE)
        return;
    field->is_fresh = written.number == step->number;
    field->value = is_palette ? TS_NUMBER(1)
                              : ts_tmm_fact(step, TS_TMM_FACT_SHAPE, field->owner)
                                    .items[field->size == 2 ? TS_TMM_BYTES : TS_TMM_ROWS];
}

static TsBox box_of(const Field *field, double top)
{
    guint line = field->offset / PER_LINE;
    return (TsBox){LEFT + (field->offset % PER_LINE) * BYTE_WIDTH, top + line * LINE_HEIGHT,
                   field->size * BYTE_WIDTH - 1, LINE_HEIGHT - 2};
}

static void draw_field(TsScene *scene, const Field *field, double top)
{
    const TsTheme *theme = scene->theme;
    TsBox box = box_of(field, top);
    g_autoptr(TsWords) tooltip = ts_words_new(NULL);
    TS_SAY(tooltip, field->meaning, TS_NUMBER(field->offset), field->owner);
    ts_scene_begin(scene, field->owner, tooltip->text->str);
    TsPaint paint = field->is_fresh
                        ? (TsPaint){.fill = theme->highlight, .stroke = theme->text, .width = 1.5}
                    : field->is_reserved ? (TsPaint){.fill = theme->panel}
                                         : (TsPaint){.stroke = theme->line, .width = 0.7};
    ts_scene_rect(scene, box, 2, paint);

    TsPoint centre = {box.x + box.width / 2, box.y + box.height / 2};
    TsFont font = {.size = 14, .mono = TRUE, .align = TS_ALIGN_CENTRE};
    if (field->value.kind != TS_REF_NONE) {
        font.bold = TRUE;
        ts_tmm_draw_ref(scene, centre, font, box.width, field->value);
    } else if (!field->is_reserved) {
        font.colour = theme->dim_text;
        ts_scene_text(scene, centre, font, "0");
    }
    ts_scene_end(scene);
}

void ts_tmm_draw_block(TsScene *scene, const TsStep *step, double top)
{
    static const char *const lines[] = {N_("palette"), N_("bytes"), NULL, N_("rows")};
    TsColour dim = scene->theme->dim_text;
    ts_scene_text(scene, (TsPoint){5, top + 10},
                  (TsFont){.size = TS_TMM_CAPTION_SIZE, .colour = dim},
                  _("The 64-byte configuration block"));
    top += 21;
    for (guint line = 0; line < G_N_ELEMENTS(lines); line++) {
        double y = top + (line + 0.5) * LINE_HEIGHT - 1;
        ts_scene_printf(scene, (TsPoint){LEFT - 4, y},
                        (TsFont){.size = 12, .mono = TRUE, .colour = dim, .align = TS_ALIGN_RIGHT},
                        "%u", line * PER_LINE);
        if (lines[line])
            ts_scene_text(scene, (TsPoint){LEFT + PER_LINE * BYTE_WIDTH + 5, y},
                          (TsFont){.size = TS_TMM_CAPTION_SIZE, .colour = dim}, _(lines[line]));
    }
    for (guint offset = 0; offset < TS_TMM_BLOCK_SIZE;) {
        Field field = field_at(offset);
        read_field(step, &field);
        draw_field(scene, &field, top);
        offset += field.size;
    }
}
