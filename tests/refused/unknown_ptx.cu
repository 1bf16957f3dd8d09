// EXPECT: unknown_ptx.cu:9: error: the PTX instruction 'wgmma.fence.sync.aligned' is not supported
// EXPECT: unknown_ptx.cu:12: note: called from here
// EXPECT: in kernel 'kernel()'

__device__ void unused() { asm volatile("not even PTX"); }

__device__ void fence() {
  // Of sm_90a.
  asm volatile("membar.cta; wgmma.fence.sync.aligned;");
}

__global__ void kernel() { fence(); }

int main() {}
