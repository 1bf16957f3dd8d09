; What is too large for every device goes through a buffer.
; HAS: ArgumentBlock]
define spir_kernel void @k(ptr addrspace(2) byref([1000 x i32]) align 4 %table, i32 %index, ptr addrspace(1) %out) {
  %place = getelementptr i32, ptr addrspace(2) %table, i32 %index
  %value = load i32, ptr addrspace(2) %place
  store i32 %value, ptr addrspace(1) %out
  ret void
}
