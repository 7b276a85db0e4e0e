func.func @f(%t: vector<[4]x[4]xf32>, %c: i1) {
  cf.cond_br %c ^a(%t : vector<[4]x[4]xf32>), ^b
^a(%u: vector<[4]x[4]xf32>):
  return
^b:
  return
}
