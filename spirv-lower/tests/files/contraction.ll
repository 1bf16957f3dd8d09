; Only a product and a sum that both allow it are fused.
; HAS:  mad 
; HAS: OpFAdd
define spir_kernel void @k(ptr addrspace(1) %out, float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %fused = fadd contract float %product, %c
  %second = fmul contract float %fused, %a
  %plain = fadd float %second, %b
  store float %plain, ptr addrspace(1) %out
  ret void
}
