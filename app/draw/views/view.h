/* A view is a pure function from a step to a scene. */
#pragma once

#include "app/draw/views/storyboard.h"

#define TS_EVERYTHING ((TsBox){-1e12, -1e12, 2e12, 2e12})

typedef struct {
    const TsStoryboard *storyboard;
    guint step; /* Of the timeline. */
    const TsTheme *theme;
    /* Only this part is drawn, in time that does not depend on the function's size. An empty box
     * gives just the scene's size and focus. */
    TsBox visible;
    double width; /* The room there is, for a view that can adapt to it; 0 for its natural width. */
    double height;     /* Likewise: a short listing spaces its rows out to fill it. */
    gboolean is_dense; /* A long listing closes its rows up, which leaves room for larger type. */
    double scroll; /* How much has gone up under the header, which names what is just below it. */
    TsRef selection;
    gboolean focus_selection; /* The scene's focus is the selection, if that has a place. */
    gboolean show_all;        /* Fold nothing and abridge nothing in the listing. */
    /* About the next step, or NULL. Its choices are marked as things to click, in place of what
     * this step concerns; a slide shows its prompt in place of the headline. */
    const TsQuestion *question;
} TsFrame;

const char *ts_view_id(TsView view);
gboolean ts_view_parse(const char *id, TsView *view);
/* Translated. The tiles view takes its title from the pass's picture. */
const char *ts_view_title(TsView view, const TsPass *pass);

/* Only a slide carries titles and says which rules made it; for the other views that is left to
 * the pane or the export around them. The ranges view captions its own columns in its header,
 * which is drawn whatever part is visible. */
TsScene *ts_view_draw(TsView view, const TsFrame *frame);

/* Two frames side by side in one view, each under its rules and headline, with their totals.
 * A large view shows the part around its step; the frames' visible areas do not count. */
TsScene *ts_comparison_draw(TsView view, const TsFrame *left, const TsFrame *right);

/* Appends the CFG at the frame's step in Graphviz's language. */
void ts_cfg_write_dot(const TsFrame *frame, GString *out);
