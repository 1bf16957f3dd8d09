; Another thread may write through a restrict pointer before a barrier ends, so the value is loaded again.
; HAS: OpLoad
; LACKS: NoAlias
declare void @__hipspv_barrier()
define spir_kernel void @k(ptr addrspace(1) noalias %cell) {
  store i32 1, ptr addrspace(1) %cell
  call void @__hipspv_barrier()
  %value = load i32, ptr addrspace(1) %cell
  %next = getelementptr i32, ptr addrspace(1) %cell, i32 1
  store i32 %value, ptr addrspace(1) %next
  ret void
}
