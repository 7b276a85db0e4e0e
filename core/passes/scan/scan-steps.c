#include "core/passes/scan/scan-steps.h"

const char ts_scan_pseudocode[] = N_("for each range, by start:\n"
                                     "  release ranges that ended\n"
                                     "  park ranges in a hole\n"
                                     "  wake ranges that resume\n"
                                     "  reserve if parked overlap\n"
                                     "  take the first free tile\n"
                                     "  if there is none:\n"
                                     "    choose a range to spill");

const TsTag ts_scan_list_active = {
    .id = "active",
    .label = N_("active"),
    .meaning = N_("Ranges that are live here and hold a register."),
};

const TsTag ts_scan_list_parked = {
    .id = "parked",
    .label = N_("parked"),
    .meaning = N_("Ranges that are in a hole here. They will need their register again."),
};

const TsTag ts_scan_list_spilled = {
    .id = "spilled",
    .label = N_("spilled"),
    .meaning = N_("Ranges that live in memory."),
    .tone = TS_TONE_WARNING,
};

const TsTag *const ts_scan_lists[] = {&ts_scan_list_active, &ts_scan_list_parked,
                                      &ts_scan_list_spilled, NULL};

const TsReason ts_scan_released = {
    .id = "release",
    .line = TS_SCAN_LINE_RELEASE,
    .headline = N_("Give back {1}"),
    .explanation = N_("The scan moves on to point {3}, where {2} starts. By then the last use of "
                      "{0} is over, which frees {1}."),
};

const TsReason ts_scan_parked = {
    .id = "park",
    .line = TS_SCAN_LINE_PARK,
    .headline = N_("Park {0}"),
    .explanation = N_("Point {3}, where {2} starts, lies in a hole of {0}. A range that fits into "
                      "the hole may borrow {1}."),
};

const TsReason ts_scan_woken = {
    .id = "wake",
    .line = TS_SCAN_LINE_WAKE,
    .headline = N_("Wake {0}"),
    .explanation = N_("Point {3}, where {2} starts, is past the hole of {0}, so the scan marks {1} "
                      "as used again."),
};

const TsReason ts_scan_reserved = {
    .id = "reserve",
    .line = TS_SCAN_LINE_RESERVE,
    .headline = N_("Reserve {1} for {0}"),
    .explanation = N_("{2} starts in a hole of {0}, but is still live when the hole ends. So it "
                      "may not borrow {1}."),
};

const TsReason ts_scan_freed_while_held = {
    .id = "freed-while-held",
    .line = TS_SCAN_LINE_RESERVE,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} looks free, but holds {1}"),
    .explanation = N_("LLVM gives back a tile by flipping its bits in the mask. Two ranges had "
                      "marked {0}, so giving it back for one has also cleared it for {1}, which "
                      "is still live. This is a fault in LLVM."),
};

const TsReason ts_scan_lost = {
    .id = "lost-tile",
    .line = TS_SCAN_LINE_RELEASE,
    .flags = TS_STEP_KEY,
    .headline = N_("{0} looks used, but is empty"),
    .explanation = N_("LLVM gives back a tile by flipping its bits in the mask. Bits of {0} were "
                      "already clear, so the flip has set them, although no active range holds "
                      "them. This is a fault in LLVM."),
};
