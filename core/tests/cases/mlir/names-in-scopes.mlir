// Each part and each module has names of its own.
func.func @f() {
  return
}
// -----
module {
  func.func @f() {
    return
  }
  module {
    func.func @f() {
      return
    }
  }
}
module {
  func.func @f() {
    return
  }
}
func.func @f() {
  return
}
"my.container"() ({
  func.func @f() {
    return
  }
  func.func @f() {
    return
  }
}) : () -> ()
