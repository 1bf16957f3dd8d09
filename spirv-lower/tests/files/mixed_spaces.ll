; A pointer that may be shared or global becomes a tagged integer, and the access tests the tag.
; HAS: OpBranchConditional
; HAS: static_shared: 64
; LACKS: Generic
@tile = internal addrspace(3) global [16 x i32] undef
declare void @__hipspv_barrier()
define spir_kernel void @k(i1 %choice, ptr addrspace(1) %out) {
  %global = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %either = select i1 %choice, ptr addrspace(4) %global, ptr addrspace(4) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(4))
  store i32 1, ptr addrspace(4) %either
  ret void
}
