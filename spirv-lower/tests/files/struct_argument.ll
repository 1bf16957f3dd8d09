; The pointer in a struct is a parameter of its own, also where an array beside it is indexed at run time.
; HAS: parameters: [Pointer { offset: 0 }, Value { offset: 40, size: 4 }, Value { offset: 0, size: 40 }]
; LACKS: INDIRECT_POINTERS
%S = type { ptr addrspace(4), [8 x i32] }
define spir_kernel void @k(ptr addrspace(2) byref(%S) align 8 %argument, i32 %index) {
  %s = alloca %S
  call void @llvm.memcpy.p0.p2.i64(ptr align 8 %s, ptr addrspace(2) align 8 %argument, i64 40, i1 false)
  %place = getelementptr %S, ptr %s, i32 0, i32 1, i32 %index
  %value = load i32, ptr %place
  %out = load ptr addrspace(4), ptr %s
  store i32 %value, ptr addrspace(4) %out
  ret void
}
