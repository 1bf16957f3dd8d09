; Wide integers, odd vectors and unaligned accesses leave only OpenCL's own scalars.
; HAS: OpTypeInt 64
; LACKS: OpTypeInt 65
; LACKS: OpTypeInt 24
; LACKS: OpTypeVector %
; LACKS: Aligned 4
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load i65, ptr addrspace(1) %p, align 8
  %y = mul i65 %x, %x
  store i65 %y, ptr addrspace(1) %p, align 8
  %v = load volatile <5 x i24>, ptr addrspace(1) %p, align 1
  %w = add <5 x i24> %v, splat (i24 3)
  store volatile <5 x i24> %w, ptr addrspace(1) %p, align 1
  ret void
}
