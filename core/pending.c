#include "core/passes/pass.h"
static gboolean no(const TsFunction *f) { return f == NULL; }
static gboolean unread(TsModule *m) { return ts_module_fail(m, m->source->text, "no reader yet"); }
#define PASS(n, i) __attribute__((weak)) const TsPass n = {.id = i, .title = i, .has_work = no}
PASS(ts_sme_pass, "sme"); PASS(ts_amx_pass, "amx"); PASS(ts_amx_fast_pass, "amx-fast"); PASS(ts_amdgpu_pass, "amdgpu");
#define FORMAT(n, i) __attribute__((weak)) const TsFormat n = {.id = i, .title = i, .suffix = "." i, .read = unread}
FORMAT(ts_mlir_format, "mlir"); FORMAT(ts_llvm_format, "ll"); FORMAT(ts_mir_format, "mir");
