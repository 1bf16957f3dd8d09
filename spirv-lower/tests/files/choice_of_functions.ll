; A call that chooses among named functions does not reach the others of their type.
; LACKS: undefined device function
; HAS: OpStore
declare spir_func void @missing()
define spir_func i32 @first() {
  ret i32 1
}
define spir_func i32 @second() {
  ret i32 2
}
define spir_func i32 @third() {
  call spir_func void @missing()
  ret i32 3
}
define spir_kernel void @k(i1 %choice, ptr addrspace(1) %out) {
  store ptr addrspace(4) @third, ptr addrspace(1) %out
  %function = select i1 %choice, ptr addrspace(4) @first, ptr addrspace(4) @second
  %result = call spir_func addrspace(4) i32 %function()
  %second = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %result, ptr addrspace(1) %second
  ret void
}
