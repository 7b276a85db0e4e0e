/* Keeps a value's list of uses. Private to this folder. */
#pragma once

#include "core/ir/ir.h"

static inline void ts_use_add(TsOperand *use)
{
    if (!use->value)
        return;
    use->previous_use = NULL;
    use->next_use = use->value->first_use;
    if (use->next_use)
        use->next_use->previous_use = use;
    use->value->first_use = use;
}

static inline void ts_use_remove(TsOperand *use)
{
    if (!use->value)
        return;
    *(use->previous_use ? &use->previous_use->next_use : &use->value->first_use) = use->next_use;
    if (use->next_use)
        use->next_use->previous_use = use->previous_use;
}
