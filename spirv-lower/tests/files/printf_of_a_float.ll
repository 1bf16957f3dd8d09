; C widens a float for printf. That must not shut out devices without doubles.
; HAS: Report
; LACKS: FP64
@format = private addrspace(1) constant [3 x i8] c"%f\00"
declare spir_func i32 @printf(ptr addrspace(4), ...)
define spir_kernel void @k(float %x) {
  %wide = fpext float %x to double
  call spir_func i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) addrspacecast (ptr addrspace(1) @format to ptr addrspace(4)), double %wide, double 2.5)
  ret void
}
