/* The eight tile registers, each a frame of 16 rows by 64 bytes with its shape drawn inside, above
 * the block that configures them. Until registers are assigned, the frames show the shapes that the
 * function needs. */
#include "app/draw/pictures/tmm/tmm.h"

#define PER_ROW 4
#define MARGIN 5.0
#define HEADING 22.0
#define CELL_WIDTH 104.0
#define CELL_HEIGHT 88.0
#define FRAME_WIDTH 98.0
#define FRAME_HEIGHT 44.0
#define LABEL_SIZE 15.0
#define LEAST_SIZE 11.0

typedef struct {
    const TsRegister *reg; /* NULL before the assignment. */
    TsRef shape, tile;     /* Either may be nothing. */
    gboolean is_idle;      /* Its last tile has ended, or is in a hole. */
    gboolean is_concerned;
} Cell;

static guint cells_in(double width, double size)
{
    return (guint)(width / (size * TS_CELL_WIDTH));
}

static void draw_fitted(TsScene *scene, TsPoint at, TsFont font, double width, TsWords *words)
{
    ts_words_shorten(words, cells_in(width, LEAST_SIZE));
    font.mono = TRUE;
    font.size *= MIN(1, width / MAX(ts_text_width(font, words->text->str), 1));
    ts_scene_words(scene, at, font, words);
}

void ts_tmm_draw_ref(TsScene *scene, TsPoint at, TsFont font, double width, TsRef ref)
{
    g_autoptr(TsWords) words = ts_words_new(NULL);
    ts_words_add_ref(words, ref);
    draw_fitted(scene, at, font, width, words);
}

/* "16×%bytes". Of two long names, each gets half the room. */
static void draw_dimensions(TsScene *scene, TsBox frame, TsRef rows, TsRef bytes)
{
    g_autoptr(TsWords) words = ts_words_new(NULL);
    g_autoptr(TsWords) second = ts_words_new(NULL);
    ts_words_add_ref(words, rows);
    ts_words_add_ref(second, bytes);
    guint room = cells_in(frame.width, LEAST_SIZE) - 1;
    ts_words_shorten(words, room - MIN(ts_count_cells(ts_text(second->text->str)), room / 2));
    ts_words_add_text(words, ts_text("×"));
    ts_words_add_words(words, second);
    draw_fitted(scene, (TsPoint){frame.x + frame.width / 2, frame.y + frame.height + 11},
                (TsFont){.size = LABEL_SIZE, .align = TS_ALIGN_CENTRE}, frame.width, words);
}

/* A dimension that is known only at run time is drawn at three quarters. */
static double share_of(TsRef dimension, int most)
{
    return dimension.kind == TS_REF_NUMBER ? (double)MIN(dimension.number, most) / most : 0.75;
}

static void draw_shape(TsScene *scene, TsBox frame, const Cell *cell)
{
    const TsTheme *theme = scene->theme;
    TsRef rows = cell->shape.items[TS_TMM_ROWS], bytes = cell->shape.items[TS_TMM_BYTES];
    TsBox box = {frame.x, frame.y, frame.width * share_of(bytes, TS_TMM_MAX_BYTES),
                 frame.height * share_of(rows, TS_TMM_MAX_ROWS)};
    TsColour hue = cell->tile.kind == TS_REF_VALUE
                       ? ts_palette_colour(scene->palette, theme, cell->tile.value)
                       : 0;
    TsColour colour = hue && !cell->is_idle ? hue : theme->line;
    gboolean is_exact = rows.kind == TS_REF_NUMBER && bytes.kind == TS_REF_NUMBER;

    ts_scene_rect(scene, box, 0,
                  (TsPaint){.fill = ts_colour_fade(colour, cell->is_idle ? 0.2 : 0.55)});
    for (int row = 1; row * frame.height / TS_TMM_MAX_ROWS < box.height - 0.5; row++) {
        double y = box.y + row * frame.height / TS_TMM_MAX_ROWS;
        ts_scene_line(scene, (TsPoint){box.x, y}, (TsPoint){box.x + box.width, y},
                      (TsPaint){.stroke = ts_colour_fade(theme->background, 0.6), .width = 0.6});
    }
    ts_scene_rect(
        scene, box, 0,
        (TsPaint){.stroke = colour, .width = 1.2, .dash = is_exact ? TS_SOLID : TS_DASHED});
    draw_dimensions(scene, frame, rows, bytes);
}

static char *tooltip_of(const Cell *cell)
{
    if (cell->shape.kind == TS_REF_NONE)
        return g_strdup(_("Room for up to 16 rows of 64 bytes."));
    g_autoptr(TsWords) words = ts_words_new(NULL);
    ts_words_say(words, _("The shape {0} × {1} (rows × bytes), first needed by {2}."), cell->shape);
    return g_strdup(words->text->str);
}

static void draw_cell(TsScene *scene, guint index, const Cell *cell, gboolean is_choice)
{
    const TsTheme *theme = scene->theme;
    guint row = index / PER_ROW;
    TsPoint corner = {MARGIN + (index % PER_ROW) * CELL_WIDTH, HEADING + row * CELL_HEIGHT};
    TsBox frame = {corner.x, corner.y + 20, FRAME_WIDTH, FRAME_HEIGHT};
    g_autofree char *tooltip = tooltip_of(cell);
    ts_scene_begin(scene, cell->reg ? TS_REGISTER(cell->reg) : cell->tile, tooltip);
    ts_scene_rect(scene, (TsBox){corner.x - 3, corner.y, FRAME_WIDTH + 6, CELL_HEIGHT - 2}, 4,
                  (TsPaint){.fill = cell->is_concerned ? theme->highlight : 0,
                            .stroke = is_choice ? theme->tones[TS_TONE_ACCENT] : 0});
    ts_scene_rect(scene, frame, 0, (TsPaint){.fill = theme->panel, .stroke = theme->rule});

    double y = corner.y + 10;
    gboolean has_shape = cell->shape.kind != TS_REF_NONE;
    if (cell->reg)
        ts_scene_text(scene, (TsPoint){corner.x, y},
                      (TsFont){.size = LABEL_SIZE - 1,
                               .mono = TRUE,
                               .bold = has_shape,
                               .colour = has_shape ? 0 : theme->dim_text},
                      cell->reg->name);
    double indent = cell->reg ? 39 : 0;
    if (cell->tile.kind != TS_REF_NONE)
        ts_tmm_draw_ref(scene, (TsPoint){corner.x + indent, y}, (TsFont){.size = LABEL_SIZE},
                        FRAME_WIDTH + 2 - indent, cell->tile);
    if (has_shape)
        draw_shape(scene, frame, cell);
    ts_scene_end(scene);
}

/* Whether the step names a dimension of the shape, or is at a tile that has it. */
static gboolean concerns_shape(const TsStep *step, guint index, TsRef shape)
{
    const TsOp *focus = ts_step_focus(step);
    if (focus && focus->n_results > 0 &&
        ts_ref_equal(ts_tmm_fact(step, TS_TMM_FACT_TILE_SHAPE, TS_VALUE(focus->results)),
                     TS_NUMBER(index)))
        return TRUE;
    for (guint i = TS_TMM_ROWS; i <= TS_TMM_BYTES; i++) {
        if (shape.items[i].kind == TS_REF_VALUE && ts_step_concerns(step, shape.items[i]))
            return TRUE;
    }
    return FALSE;
}

static Cell needed_shape(const TsStep *step, guint index)
{
    Cell cell = {.shape = ts_tmm_fact(step, TS_TMM_FACT_NEEDED, TS_NUMBER(index))};
    if (cell.shape.kind != TS_REF_NONE) {
        cell.tile = cell.shape.items[TS_TMM_FIRST_TILE];
        cell.is_concerned = concerns_shape(step, index, cell.shape);
    }
    return cell;
}

static Cell tile_register(const TsStep *step, guint index)
{
    TsRef reg = TS_REGISTER(&ts_tmm_registers[index]), holder = TS_NOTHING;
    ts_facts_at(step->run->facts, TS_SCAN_FACT_HOLDER, reg, step->number, &holder, 1);
    gboolean is_scanning = step->phase && step->phase->lists == ts_scan_lists;
    Cell cell = {
        .reg = reg.reg,
        .shape = ts_tmm_fact(step, TS_TMM_FACT_SHAPE, reg),
        .tile = is_scanning ? holder : ts_tmm_fact(step, TS_TMM_FACT_TENANT, reg),
        .is_concerned = ts_step_concerns(step, reg),
    };
    cell.is_idle = cell.tile.kind == TS_REF_NONE;
    return cell;
}

static gboolean asks_for_register(const TsQuestion *question)
{
    return question &&
           ((const TsChoice *)g_ptr_array_index(question->choices, 0))->ref.kind == TS_REF_REGISTER;
}

static const char *heading(const TsStep *step, gboolean shows_registers)
{
    if (shows_registers)
        return _("Rows × bytes per row");
    if (ts_tmm_fact(step, TS_TMM_FACT_NEEDED, TS_NOTHING).kind != TS_REF_NONE)
        return _("Shapes needed (the first eight)");
    return _("Shapes needed, rows × bytes");
}

static void draw(TsScene *scene, const TsStep *step, const TsQuestion *question)
{
    gboolean is_asking = asks_for_register(question);
    gboolean shows_registers =
        is_asking || ts_tmm_fact(step, TS_TMM_FACT_ASSIGNING, TS_NOTHING).kind != TS_REF_NONE ||
        ts_tmm_fact(step, TS_TMM_FACT_NEEDED, TS_NUMBER(0)).kind == TS_REF_NONE;
    ts_scene_text(scene, (TsPoint){MARGIN, 10},
                  (TsFont){.size = TS_TMM_CAPTION_SIZE, .colour = scene->theme->dim_text},
                  heading(step, shows_registers));
    ts_tmm_draw_status(scene, step, (TsPoint){TS_PICTURE_WIDTH - MARGIN, 10});
    for (guint i = 0; i < TS_TMM_COUNT; i++) {
        Cell cell = shows_registers ? tile_register(step, i) : needed_shape(step, i);
        cell.is_concerned &= !is_asking; /* The last answer would pass for this one. */
        draw_cell(scene, i, &cell, is_asking);
    }
    ts_tmm_draw_block(scene, step, HEADING + 2 * CELL_HEIGHT);
}

const TsPicture ts_tmm_picture = {.id = "tmm", .title = N_("Tile registers"), .draw = draw};
