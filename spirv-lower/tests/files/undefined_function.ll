; HAS: undefined device function 'missing(int)'
; HAS: in kernel 'k()'
declare spir_func void @_Z7missingi(i32)
define spir_kernel void @_Z1kv() {
  call spir_func void @_Z7missingi(i32 1)
  ret void
}
