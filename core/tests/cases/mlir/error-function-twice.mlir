func.func @f() {
  return
}
module {
  func.func @f() {
    return
  }
}
func.func @"f"() {
  return
}
