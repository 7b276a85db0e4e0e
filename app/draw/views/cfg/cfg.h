/* The CFG view at one step. All its text is monospace, so that drawing it loads no fonts. */
#pragma once

#include "app/draw/views/cfg/graph.h"
#include "app/draw/views/stage.h"

void ts_cfg_draw(const TsStage *stage);

/* Blocks */

/* A block's name with its coloured arguments, or "%next = outerproduct", or "tile_store %d". */
TsWords *ts_brief_new(const TsLayout *layout, const TsPlacement *placement, guint step);

#define TS_MAX_BLOCK_LINES 9

/* The lines of a block at one step. If there are too many, those near the step's focus. */
typedef struct {
    const TsPlacement *placements[TS_MAX_BLOCK_LINES];
    guint length;
    guint n_left_out;
} TsBlockLines;

TsBlockLines ts_node_lines(const TsStage *stage, const TsNode *node);
/* Gives a node the size that it needs at its largest. */
void ts_node_measure(const TsLayout *layout, const TsGraph *graph, TsNode *node);
TsEmphasis ts_node_emphasis(const TsStage *stage, const TsNode *node);
void ts_node_draw(const TsStage *stage, const TsNode *node);
/* Where the line of this placement, or else its block, meets the block's right side. */
TsPoint ts_node_anchor(const TsStage *stage, const TsPlacement *placement);

/* Edges */

/* What a link stands for at one step. */
typedef struct {
    const TsEdge *edge; /* The first of its edges, or NULL if it has none now. */
    gboolean is_to_come;
    char label[48];
    TsRef load;
    gboolean is_load_new;
    TsEmphasis emphasis;
    gboolean is_selected;
} TsLinkState;

TsLinkState ts_link_state(const TsStage *stage, const TsLink *link);
/* The set of the links along the step's path. */
GHashTable *ts_links_on_path(const TsStage *stage);
TsColour ts_path_colour(const TsStage *stage);
TsBox ts_link_label_bounds(const TsGraph *graph, const TsLink *link);
void ts_link_draw(const TsStage *stage, const TsLink *link, const TsLinkState *state,
                  gboolean on_path);
void ts_link_draw_label(const TsStage *stage, const TsLink *link, const TsLinkState *state);
