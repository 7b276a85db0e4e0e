/* The page for stepping, editing and presenting: three pictures, with the phases or the source
 * beside them, and the words and the timeline below. */
#pragma once

#include "app/window/editor/editor.h"
#include "app/window/panels/finder.h"
#include "app/window/panels/notices.h"

typedef struct {
    gboolean editor, sidebar, presenting;
    gboolean views[TS_VIEW_SLIDE];
} TsArrangement;

#define TS_TYPE_WORKSPACE (ts_workspace_get_type())
G_DECLARE_FINAL_TYPE(TsWorkspace, ts_workspace, TS, WORKSPACE, TsFollower)

/* Action: workspace.focus gives the keyboard back to the timeline. */

/* Shows the parts that are named. */
void ts_workspace_arrange(TsWorkspace *self, const TsArrangement *arrangement);
/* Puts an editor in its place, which starts empty. */
void ts_workspace_set_editor(TsWorkspace *self, TsEditor *editor);
/* Shows a message over the pictures, so that they stay where they are. Each text may be NULL. */
void ts_workspace_set_problem(TsWorkspace *self, const char *message, const char *button,
                              const char *action);
TsFinder *ts_workspace_get_finder(TsWorkspace *self);
TsNotices *ts_workspace_get_notices(TsWorkspace *self);
