; A compare-and-swap that acquires only when it fails still needs its fence.
; HAS: MemoryBarrier
define spir_kernel void @claim(ptr addrspace(1) %flag) {
  %seen = cmpxchg ptr addrspace(1) %flag, i32 0, i32 1 monotonic acquire
  ret void
}
