/* The notions of notions.h as LLVM IR spells them. */
#pragma once

#include "core/passes/amx/notions.h"

TsAmxKind ts_amx_llvm_kind(const TsOp *op);
void ts_amx_llvm_shapes(const TsFunction *function, TsAmxShape *shapes);
TsAmxModel ts_amx_llvm_model(const TsFunction *function);
