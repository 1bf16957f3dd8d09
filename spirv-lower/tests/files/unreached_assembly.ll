; What no kernel reaches is no error, and a plain kernel pays for nothing.
; HAS: parameters: [], static_shared: 0, private_bytes: 0, max_threads: None, needs: ,
define spir_func void @unused() {
  call void asm sideeffect "s_nop 0", ""()
  ret void
}
define spir_kernel void @k() {
  ret void
}
