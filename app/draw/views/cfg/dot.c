/* The CFG at one step in Graphviz's language. Nodes are numbered, users' text appears only inside
 * quoted labels, and every number is whole, so that no locale can change it. */
#include "app/draw/views/cfg/cfg.h"

#define MOST_TAGS 8

static void append_escaped(GString *out, const char *text)
{
    for (const char *c = text; *c; c++) {
        if (*c == '"' || *c == '\\')
            g_string_append_c(out, '\\');
        /* Graphviz reads character entities even in plain labels. */
        if (*c == '&')
            g_string_append(out, "&amp;");
        else
            g_string_append_c(out, g_ascii_iscntrl(*c) ? ' ' : *c);
    }
}

static void append_colour(GString *out, const char *attribute, TsColour colour)
{
    g_string_append_printf(out, ", %s=\"#%08x\"", attribute, colour);
}

static void append_tags(const TsStage *stage, GString *out, guint kind, TsRef owner)
{
    TsRef tags[MOST_TAGS];
    guint n_tags = ts_facts_at(stage->facts, kind, owner, stage->now, tags, MOST_TAGS);
    for (guint i = 0; i < MIN(n_tags, MOST_TAGS); i++) {
        g_string_append(out, "[");
        append_escaped(out, _(tags[i].tag->label));
        g_string_append(out, "]\\l");
    }
}

static void append_line(const TsStage *stage, GString *out, const TsPlacement *placement)
{
    g_autoptr(TsWords) brief = ts_brief_new(stage->layout, placement, stage->now);
    append_escaped(out, brief->text->str);
    g_string_append(out, "\\l");
    if (placement->op->flags & TS_OP_LABEL)
        append_tags(stage, out, TS_FACT_BADGE, TS_BLOCK(placement->block));
    append_tags(stage, out, TS_FACT_MARKER, TS_OP(placement->op));
}

static void append_lines(const TsStage *stage, GString *out, const TsNode *node)
{
    for (guint i = 0; i < node->n_lines; i++) {
        const TsPlacement *line = stage->layout->graph->lines->pdata[node->first_line + i];
        if (ts_lifetime_holds(line->lifetime, stage->now))
            append_line(stage, out, line);
    }
}

/* Writes a block with the nodes after it that are still part of it. Returns the next block. */
static guint write_block(const TsStage *stage, GString *out, guint first, guint32 *owners)
{
    const TsGraph *graph = stage->layout->graph;
    TsPaint paint = ts_stage_paint(stage, ts_node_emphasis(stage, ts_graph_node(graph, first)));
    g_string_append_printf(out, "  b%u [label=\"", first);
    append_line(stage, out, ts_graph_node(graph, first)->label);
    guint index = first;
    do {
        append_lines(stage, out, ts_graph_node(graph, index));
        owners[index++] = first;
    } while (index < graph->nodes->len &&
             !ts_lifetime_holds(ts_graph_node(graph, index)->label->lifetime, stage->now));
    g_string_append(out, "\"");
    if (paint.fill)
        append_colour(out, "fillcolor", paint.fill);
    g_string_append(out, "];\n");
    return index;
}

static void write_link(const TsStage *stage, GString *out, const TsLink *link,
                       const guint32 *owners, gboolean on_path)
{
    TsLinkState state = ts_link_state(stage, link);
    if (!state.edge)
        return;
    g_string_append_printf(out, "  b%u -> b%u [label=\"", owners[link->from], owners[link->to]);
    append_escaped(out, state.label);
    if (state.load.kind == TS_REF_NUMBER)
        g_string_append_printf(out, " (%" G_GINT64_FORMAT ")", state.load.number);
    g_string_append_printf(out, "\"%s", link->is_back ? ", style=dashed" : "");
    if (on_path) {
        g_string_append(out, ", penwidth=3");
        append_colour(out, "color", ts_path_colour(stage));
    }
    g_string_append(out, "];\n");
}

static void write_defaults(const TsStage *stage, GString *out)
{
    const TsTheme *theme = stage->theme;
    g_autofree char *rules = ts_run_describe_rules(stage->step->run);
    g_string_append(out, "  graph [ordering=out, fontname=\"sans-serif\", labelloc=t, label=\"");
    append_escaped(out, stage->frame->storyboard->title);
    g_string_append(out, "\\n");
    append_escaped(out, rules);
    g_string_append(out, "\"");
    append_colour(out, "bgcolor", theme->background);
    append_colour(out, "fontcolor", theme->text);
    g_string_append(
        out, "];\n  node [shape=box, style=\"rounded,filled\", fontname=monospace, fontsize=11");
    append_colour(out, "color", theme->line);
    append_colour(out, "fillcolor", theme->background);
    append_colour(out, "fontcolor", theme->text);
    g_string_append(out, "];\n  edge [fontname=monospace, fontsize=10");
    append_colour(out, "color", theme->dim_text);
    append_colour(out, "fontcolor", theme->dim_text);
    g_string_append(out, "];\n");
}

void ts_cfg_write_dot(const TsFrame *frame, GString *out)
{
    g_auto(TsStage) stage;
    ts_stage_init(&stage, frame);
    const TsGraph *graph = stage.layout->graph;
    g_autofree guint32 *owners = g_new0(guint32, graph->nodes->len);
    g_autoptr(GHashTable) path = ts_links_on_path(&stage);

    g_string_append(out, "digraph cfg {\n");
    write_defaults(&stage, out);
    for (guint index = 0; index < graph->nodes->len;)
        index = write_block(&stage, out, index, owners);
    for (guint i = 0; i < graph->links->len; i++) {
        const TsLink *link = ts_graph_link(graph, i);
        write_link(&stage, out, link, owners, g_hash_table_contains(path, link));
    }
    g_string_append(out, "}\n");
}
