; Variables lie in segments, zeros are not stored, and an address in an initialiser is a relocation.
; HAS: Variable { name: "cursor", segment: Global, offset: 4000, size: 8 }
; HAS: Relocation { offset: 4000, target: Constant, addend: 4 }
; HAS: chunks: [Chunk { offset: 0, bytes: [1, 0, 0, 0, 2, 0, 0, 0] }]
; HAS: size: 4008, align: 16, chunks: []
; HAS: parameters: [Segment(Global)]
@zeros = addrspace(1) externally_initialized global [1000 x i32] zeroinitializer
@table = addrspace(1) externally_initialized constant [2 x i32] [i32 1, i32 2]
@cursor = addrspace(1) externally_initialized global ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i32 1)
define spir_kernel void @k() {
  store i32 1, ptr addrspace(1) @zeros
  ret void
}
