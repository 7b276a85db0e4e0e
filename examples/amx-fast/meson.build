lessons += [
  'amx-fast/beside-o2.mir',
  'amx-fast/across-call.mir',
  'amx-fast/late-shape.mir',
  'amx-fast/tile-phi.mir',
  'amx-fast/second-use.mir',
  'amx-fast/store-above-load.mir',
  'amx-fast/lost-copy.mir',
  'amx-fast/delayed-phi.mir',
  'amx-fast/overwritten-slot.mir',
  'amx-fast/landing-pad.mir',
]
