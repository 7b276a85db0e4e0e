/* The notions of notions.h as LLVM IR spells them. */
#pragma once

#include "core/passes/amx/notions.h"

TsAmxKind ts_amx_llvm_kind(const TsOp *op);
/* By operation id. */
TsAmxShape *ts_amx_llvm_shapes(const TsFunction *function);
TsAmxModel ts_amx_llvm_model(const TsFunction *function);
