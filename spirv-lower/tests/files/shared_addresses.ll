; An address in shared memory leads back to its variable with no test, and a variable without one stays apart.
; HAS: parameters: [Value { offset: 0, size: 4 }], static_shared: 320,
; LACKS: OpSelect
; LACKS: OpConvertUToPtr
@tile = internal addrspace(3) global [64 x i32] undef
@other = internal addrspace(3) global [16 x i32] undef
declare spir_func i32 @__hipspv_shared_address(ptr addrspace(4))
define spir_kernel void @k(i32 %swizzle) {
  %start = call spir_func i32 @__hipspv_shared_address(ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4)))
  %address = xor i32 %start, %swizzle
  %word = call i32 asm sideeffect "ld.shared.u32 $0, [$1+4];", "=r,r"(i32 %address)
  store volatile i32 %word, ptr addrspace(3) @other
  ret void
}
