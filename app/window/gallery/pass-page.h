/* The gallery's page for one pass: its primer, then its lessons in teaching order. */
#pragma once

#include "core/passes/pass.h"

#include <adwaita.h>

#define TS_TYPE_PASS_PAGE (ts_pass_page_get_type())
G_DECLARE_FINAL_TYPE(TsPassPage, ts_pass_page, TS, PASS_PAGE, AdwBin)

GtkWidget *ts_pass_page_new(const TsPass *pass);
