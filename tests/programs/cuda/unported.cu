// CUDA source compiles with no porting step and, as under nvcc, with no #include. It gets CUDA's macros, vectors and
// 32-bit masks, and the intrinsics that HIP lacks.
// FLAGS: -arch=sm_80 --expt-relaxed-constexpr -lineinfo -Xcompiler -Wall -lcudart
#include <cstdio>

#define EXPECT(...) \
  if (!(__VA_ARGS__)) return __LINE__

#if !defined(__CUDACC__) || CUDART_VERSION < 13000 || __CUDACC_VER_MAJOR__ != 13
#error This is not compiled as CUDA.
#endif

__host__ __device__ int architecture() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#else
  return 0;
#endif
}

// CUDA's vectors have no operators, so programs bring their own.
__device__ float3 operator+(float3 a, float3 b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }

__constant__ float3 offset;

__device__ int language(int two) {
  const float4 first = {2.0f * two}, named{.x = 1, .w = 2};
  const auto [x, y, z] = offset + offset;
  EXPECT(first.x == 4 && first.y == 0 && named.y == 0 && named.w == 2 && x == 2 && y == 4 && z == 6);
  EXPECT(architecture() == 800 && umin(two, -1) == 2 && llmax(two, -1) == 2 && __isnanf(0.0f / (two - 2)) &&
         !__signbitf(x));
  return 0;
}

__device__ int packed(unsigned a, unsigned b) {
  EXPECT(a == 0x7f80ff01 && b == 0x01ff0203);
  EXPECT(__vadd4(a, b) == 0x807f0104 && __vaddss4(a, b) == 0x7f800104 && __vaddus4(a, b) == 0x80ffff04);
  EXPECT(__vsub2(a, b) == 0x7d81fcfe && __vsubus4(a, b) == 0x7e00fd00 && __vaddss2(a, b) == 0x7fff0104);
  EXPECT(__vabs4(a) == 0x7f800101 && __vabsss4(a) == 0x7f7f0101 && __vneg2(a) == 0x808000ff);
  EXPECT(__vavgs4(a, b) == 0x40bf0102 && __vavgu4(a, b) == 0x40c08102 && __vhaddu4(a, b) == 0x40bf8002);
  EXPECT(__vmaxs4(a, b) == 0x7fff0203 && __vminu4(a, b) == 0x01800201 && __vabsdiffs4(a, b) == 0x7e7f0302);
  EXPECT(__vcmpgts4(a, b) == 0xff000000 && __vcmpgtu4(a, b) == 0xff00ff00 && __vsetlts2(a, b) == 1);
  EXPECT(__vsadu4(a, b) == 126 + 127 + 253 + 2 && __vsads2(a, b) == 0x7d81 + 0x302);
  EXPECT(__dp4a(int(a), int(b), 1000) == 1256 && __dp4a(a, b, 0u) == 127 + 128 * 255 + 510 + 3);
  EXPECT(__dp2a_lo(int(a), int(b), 0) == -255 * 3 + 0x7f80 * 2 && __dp2a_hi(a, b, 0u) == 0xff01 * 255 + 0x7f80);
  return 0;
}

__global__ void check(int *lines, int two, unsigned a, unsigned b) {
  const auto others = ~__ballot_sync(0xffffffff, threadIdx.x != 5);
  const int mirrored = __shfl_xor_sync(-1, threadIdx.x, 31);
  if (threadIdx.x != 1) return;
  lines[0] = others == 1 << 5 && mirrored == 30 ? 0 : __LINE__;
  lines[1] = language(two);
  lines[2] = packed(a, b);
}

int run() {
  cudaError_t cudaError =
      cudaFuncSetAttribute(check, cudaFuncAttributePreferredSharedMemoryCarveout, cudaSharedmemCarveoutMaxShared);
  EXPECT(cudaError == cudaSuccess && architecture() == 0);
  const float3 value = {1, 2, 3};
  int *lines;
  cudaEvent_t done;
  EXPECT(cudaMemcpyToSymbol(offset, &value, sizeof value) == cudaSuccess);
  EXPECT(cudaMallocManaged(&lines, 3 * sizeof *lines) == cudaSuccess);
  EXPECT(cudaEventCreate(&done, cudaEventDisableTiming) == cudaSuccess);
  lines[0] = lines[1] = lines[2] = -1;
  check<<<1, 32>>>(lines, 2, 0x7f80ff01, 0x01ff0203);
  EXPECT(cudaEventRecord(done) == cudaSuccess && cudaEventSynchronize(done) == cudaSuccess);
  return lines[0] ? lines[0] : lines[1] ? lines[1] : lines[2];
}

int main() {
  const int line = run();
  if (line) printf("line %d failed\n", line);
  if (!line) puts("PASS");
  return line != 0;
}
