; clang's store as global and load as generic leaves no trace, and an unused argument is dropped.
; HAS: parameters: [Pointer { offset: 8 }]
; HAS: NoAlias
; LACKS: OpConvertUToPtr
; LACKS: Generic
define spir_kernel void @k(i32 %unused, ptr addrspace(1) noalias %out) {
  %slot = alloca ptr addrspace(4)
  store ptr addrspace(1) %out, ptr %slot
  %generic = load ptr addrspace(4), ptr %slot
  store i32 7, ptr addrspace(4) %generic
  ret void
}
