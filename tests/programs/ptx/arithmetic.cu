// PTX's instructions on registers, each with operands that are constant and with ones that are not. nvcc builds this
// too.
// FLAGS: -arch=sm_80
// SLOW-ON: pocl system source zink radeonsi neo
// NOT-ON: lavapipe, which flushes denormals
#include "cuda/expect.h"

using u64 = unsigned long long;

// The operands are a, b and c, and the result is d. Upper case has 64 bits, and `ah` and so on 16.
#define CASES(X)                                                                                                      \
  X("add.s32 d, a, b", 0x7fffffff, 1, 0, 0x80000000)                                                                  \
  X("add.sat.s32 d, a, b", 0x7fffffff, 1, 0, 0x7fffffff)                                                              \
  X("sub.sat.s32 d, a, b", 0x80000000, 1, 0, 0x80000000)                                                              \
  X("sub.u16 dh, ah, bh", 1, 2, 0, 0xffff)                                                                            \
  X("mul.hi.s32 d, a, b", -2, 3, 0, 0xffffffff)                                                                       \
  X("mul.hi.u16 dh, ah, bh", 0xffff, 0xffff, 0, 0xfffe)                                                               \
  X("mul.hi.u64 D, A, B", -1, 16, 0, 15)                                                                              \
  X("mul.wide.s16 d, ah, bh", -3, 0x4000, 0, 0xffff4000)                                                              \
  X("mad.wide.u32 D, a, b, C", 0xffffffff, 2, 3, 0x200000001)                                                         \
  X("mad.hi.sat.s32 d, a, b, c", 0x40000000, 16, 0x7ffffffe, 0x7fffffff)                                              \
  X("mul24.lo.s32 d, a, b", 0x12ffffff, 5, 0, 0xfffffffb)                                                             \
  X("mad24.hi.u32 d, a, b, c", 0xff800000, 0x800000, 1, 0x40000001)                                                   \
  X("sad.s32 d, a, b, c", -5, 7, 100, 112)                                                                            \
  X("div.s32 d, a, b", -7, 2, 0, 0xfffffffd)                                                                          \
  X("rem.s64 D, A, B", -7, 2, 0, -1)                                                                                  \
  X("abs.s16 dh, ah", -9, 0, 0, 9)                                                                                    \
  X("min.s32 d, a, b; max.u32 d, d, c", -1, 1, 7, 0xffffffff)                                                         \
  X("dp4a.s32.u32 d, a, b, c", 0xff0102fe, 0xff020304, 1000, 745)                                                     \
  X("dp2a.hi.s32.s32 d, a, b, c", 0xffff0002, 0x03fe0000, 0, 0xfffffff9)                                              \
  X("add.cc.u32 a, a, b; addc.cc.u32 a, c, 0; addc.u32 d, a, 10", -1, 1, -1, 11)                                      \
  X("sub.cc.u64 A, A, B; subc.u64 D, C, 1", 1, 2, 10, 8)                                                              \
  X("mad.lo.cc.u32 d, a, b, c; madc.hi.u32 d, a, b, 0", -1, -1, -1, 0xffffffff)                                       \
  X("shl.b32 d, a, b", 1, 32, 0, 0)                                                                                   \
  X("shr.s32 d, a, b", 0x80000000, 77, 0, 0xffffffff)                                                                 \
  X("shr.b64 D, A, b", -1, 60, 0, 15)                                                                                 \
  X("shf.l.wrap.b32 d, a, b, c", 0x80000000, 1, 33, 3)                                                                \
  X("shf.r.clamp.b32 d, a, b, c", 1, 2, 40, 2)                                                                        \
  X("cnot.b32 d, a", 0, 0, 0, 1)                                                                                      \
  X("lop3.b32 d, a, b, c, (0xf0 & 0xcc | 0xaa) ^ 0xf0", 0xf0f0, 0xcccc, 0xaaaa, 0x1a1a)                               \
  X("popc.b64 d, A; clz.b32 b, b; mad.lo.u32 d, d, 100, b", -1, 0, 0, 6432)                                           \
  X("brev.b64 D, A", 6, 0, 0, 0x6000000000000000)                                                                     \
  X("bfind.s32 d, a", -16, 0, 0, 3)                                                                                   \
  X("bfind.shiftamt.u64 d, A", 256, 0, 0, 55)                                                                         \
  X("bfind.u32 d, a", 0, 0, 0, 0xffffffff)                                                                            \
  X("bfe.u32 d, a, b, c", 0xabcd1234, 0x108, 12, 0xd12)                                                               \
  X("bfe.s32 d, a, b, c", 0xabcd1234, 8, 12, 0xfffffd12)                                                              \
  X("bfe.s32 d, a, b, c", 0xabcd1234, 28, 12, 0xfffffffa)                                                             \
  X("bfe.s32 d, a, b, c", -1, 4, 0, 0)                                                                                \
  X("bfe.u64 D, A, b, c", -1, 1, 64, 0x7fffffffffffffff)                                                              \
  X("bfi.b32 d, a, b, c, 12", 0x1abc, 0x11111111, 24, 0xbc111111)                                                     \
  X("bmsk.clamp.b32 d, a, b", 4, 40, 0, 0xfffffff0)                                                                   \
  X("bmsk.wrap.b32 d, a, b", 36, 40, 0, 0xff0)                                                                        \
  X("szext.wrap.s32 d, a, b", 0x1f80, 40, 0, 0xffffff80)                                                              \
  X("fns.b32 d, a, b, c", 0xaaaaaaaa, 3, 2, 5)                                                                        \
  X("prmt.b32 d, a, b, c", 0x33822110, 0x77665544, 0x8a62, 0x00ff6682)                                                \
  X("prmt.b32.f4e d, a, b, c", 0x33221100, 0x77665544, 5, 0x44332211)                                                 \
  X("prmt.b32.b4e d, a, b, c", 0x33221100, 0x77665544, 1, 0x66770011)                                                 \
  X("prmt.b32.ecl d, a, b, c", 0x33221100, 0x77665544, 2, 0x33222222)                                                 \
  X("prmt.b32.ecr d, a, b, c", 0x33221100, 0x77665544, 1, 0x11111100)                                                 \
  X("prmt.b32.rc16 d, a, b, c", 0x33221100, 0x77665544, 1, 0x33223322)                                                \
  X("mov.b64 {b, c}, A; mov.b32 {bh, _}, b; mov.b32 {_, ch}, c; mov.b32 d, {ch, bh}", 0x1111222233334444, 0, 0,       \
    0x44441111)                                                                                                       \
  X("setp.lt.s32 p|q, a, b; selp.u32 d, 1, 2, p; @!q add.u32 d, d, 4", -1, 0, 0, 5)                                   \
  X("setp.ne.u32 q, c, 0; setp.hi.and.u32 p, a, b, !q; not.pred p, p; selp.u32 d, 1, 2, p", -1, 0, 0, 2)              \
  X("setp.neu.f32 p, a, a; setp.ne.f32 q, a, a; xor.pred p, p, q; selp.u32 d, 1, 2, p", 0x7fc00000, 0, 0, 1)          \
  X("set.eq.ftz.f32.f32 d, a, 0f00000000", 1, 0, 0, 0x3f800000)                                                       \
  X("set.gt.u32.f16x2 d, a, b", 0x40003c00, 0x3c003c00, 0, 0xffff0000)                                                \
  X("slct.u32.s32 d, a, b, c", 1, 2, -1, 2)                                                                           \
  X("again: add.u32 d, d, a; sub.u32 a, a, 1; setp.ne.u32 p, a, 0; @p bra again", 10, 0, 0, 55)                       \
  X("{ .reg .b32 a, r<3>; mov.b32 a, WARP_SZ; mov.b32 r2, 010; add.u32 d, a, r2; } add.u32 d, d, a", 1, 0, 0, 41)     \
  X("add.rz.f32 d, a, b", 0x3f800000, 0xb0000000, 0, 0x3f7fffff)                                                      \
  X("add.rp.f64 D, A, B", 0x3ff0000000000000, 0x3000000000000000, 0, 0x3ff0000000000001)                              \
  X("mul.rn.f32 d, a, a; sub.rn.f32 d, d, b", 0x3f800001, 0x3f800002, 0, 0)                                           \
  X("fma.rn.f32 d, a, a, b", 0x3f800001, 0xbf800002, 0, 0x28800000)                                                   \
  X("mul.ftz.f32 d, a, 0.5", 0x80800000, 0, 0, 0x80000000)                                                            \
  X("add.sat.f32 d, a, b", 0x3f800000, 0x3f800000, 0, 0x3f800000)                                                     \
  X("mul.sat.f32 d, a, b", 0x7f800000, 0, 0, 0)                                                                       \
  X("div.rm.f32 d, a, b", 0x3f800000, 0x40400000, 0, 0x3eaaaaaa)                                                      \
  X("sqrt.rn.f64 D, A", 0x4022000000000000, 0, 0, 0x4008000000000000)                                                 \
  X("min.f32 d, a, b", 0, 0x80000000, 0, 0x80000000)                                                                  \
  X("max.f32 d, a, b", 0x7fc00000, 0xbf800000, 0, 0xbf800000)                                                         \
  X("max.NaN.f32 d, a, b", 0x7fc00000, 0xbf800000, 0, 0x7fffffff)                                                     \
  X("copysign.f32 d, a, b", 0x80000000, 0x40000000, 0, 0xc0000000)                                                    \
  X("testp.subnormal.f32 p, a; testp.finite.f64 q, B; and.pred p, p, q; selp.u32 d, 1, 2, p", 5, 7, 0, 1)             \
  X("ex2.approx.ftz.f32 a, a; lg2.approx.f32 b, b; add.f32 a, a, b; cvt.rni.s32.f32 d, a", 0x41200000, 0x41000000, 0, \
    1027)                                                                                                             \
  X("rsqrt.approx.f32 a, a; rcp.approx.f32 a, a; cvt.rni.s32.f32 d, a", 0x42c80000, 0, 0, 10)                         \
  X("fma.rn.f16x2 d, a, b, c", 0x40003c00, 0x42004400, 0x3c00bc00, 0x47004200)                                        \
  X("fma.rn.relu.bf16x2 d, a, b, c", 0x4000bf80, 0x40404080, 0x3f803f80, 0x40e00000)                                  \
  X("sub.f16 dh, ah, bh", 0x3c00, 0x4000, 0, 0xbc00)                                                                  \
  X("min.f16x2 d, a, b", 0x7e00bc00, 0x40003c00, 0, 0x4000bc00)                                                       \
  X("cvt.s32.s8 d, a", 0x180, 0, 0, 0xffffff80)                                                                       \
  X("cvt.s8.s32 d, a", 0x180, 0, 0, 0xffffff80)                                                                       \
  X("cvt.sat.u8.s32 d, a", 0x180, 0, 0, 255)                                                                          \
  X("cvt.sat.s32.u64 d, A", -1, 0, 0, 0x7fffffff)                                                                     \
  X("cvt.rni.s32.f32 d, a", 0x40200000, 0, 0, 2)                                                                      \
  X("cvt.rmi.s64.f64 D, A", 0xbfe0000000000000, 0, 0, -1)                                                             \
  X("cvt.rzi.u16.f32 dh, a", 0x4f000000, 0, 0, 0xffff)                                                                \
  X("cvt.rzi.s32.f32 d, a", 0x7fc00000, 0, 0, 0)                                                                      \
  X("cvt.rzi.s32.f64 d, A", 0x7ff8000000000000, 0, 0, 0x80000000)                                                     \
  X("cvt.rpi.f32.f32 d, a", 0x3f800001, 0, 0, 0x40000000)                                                             \
  X("cvt.rz.f32.u32 d, a", 0xffffffff, 0, 0, 0x4f7fffff)                                                              \
  X("cvt.rn.f16.s32 dh, a", -2049, 0, 0, 0xe800)                                                                      \
  X("cvt.rm.f16.s32 dh, a", -2049, 0, 0, 0xe801)                                                                      \
  X("cvt.rz.f16.f32 dh, a", 0x4f000000, 0, 0, 0x7bff)                                                                 \
  X("cvt.rp.f16.f64 dh, A", 0x3ff0000000000001, 0, 0, 0x3c01)                                                         \
  X("cvt.f64.f16 D, ah", 0xc000, 0, 0, 0xc000000000000000)                                                            \
  X("cvt.rn.relu.f16x2.f32 d, a, b", 0x40000000, 0xc0000000, 0, 0x40000000)                                           \
  X("cvt.rn.bf16x2.f32 d, a, b", 0x3f818000, 0x3f808000, 0, 0x3f823f80)                                               \
  X("cvt.rna.tf32.f32 d, a", 0x3f801000, 0, 0, 0x3f802000)                                                            \
  X("cvt.pack.sat.s8.s32.b32 d, a, b, c", 300, -2, 0x1234abcd, 0xabcd7ffe)                                            \
  X("vabsdiff4.u32.u32.u32.add d, a, b, c", 0x01ff1020, 0x05002010, 1000, 1291)                                       \
  X("vadd4.s32.s32.s32.sat d.b310, a, b.b4567, c", 0x7f000180, 0xff020001, 0x00550000, 0x7f550380)                    \
  X("vavrg2.u32.u32.u32 d, a, b, c", 0xffff0001, 0xffff0002, 0, 0xffff0002)                                           \
  X("vset4.u32.u32.lt d, a, b, c", 0x01020304, 0x02020202, 0, 0x01000000)                                             \
  X("vshr.u32.u32.u32.clamp.add d, a, b, c", 0x100, 4, 1, 17)                                                         \
  X("vsub.s32.u32.u32.sat d, a.b1, b", 0x0500, 0xf0000000, 0, 0x80000000)

#define RUN(text, x, y, z, wanted)                                                                 \
  asm("{ .reg .b64 A, B, C, D; .reg .b32 a, b, c, d; .reg .b16 ah, bh, ch, dh; .reg .pred p, q;\n" \
      "mov.b64 A, %1; cvt.u32.u64 a, A; cvt.u16.u64 ah, A; mov.b64 D, 0;\n"                        \
      "mov.b64 B, %2; cvt.u32.u64 b, B; cvt.u16.u64 bh, B; mov.b32 d, 0;\n"                        \
      "mov.b64 C, %3; cvt.u32.u64 c, C; cvt.u16.u64 ch, C; mov.b16 dh, 0;\n" text                  \
      "; cvt.u64.u32 A, d; cvt.u64.u16 B, dh; or.b64 A, A, B; or.b64 %0, A, D; }"                  \
      : "=l"(*out++)                                                                               \
      : "l"(u64(x) ^ zero), "l"(u64(y) ^ zero), "l"(u64(z) ^ zero));
#define DESCRIBE(text, x, y, z, wanted) {text, u64(wanted)},

__device__ unsigned add_setting_carry(unsigned x, unsigned y) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(x) : "r"(y));
  return x;
}

template <int amount>
__device__ float scaled(float x) {
  asm("{ .reg .f32 factor; cvt.rn.f32.s32 factor, %1; mul.f32 %0, %0, factor; }" : "+f"(x) : "n"(amount));
  return x;
}

__device__ __forceinline__ void run_cases(u64 *out, u64 zero) {
  CASES(RUN)

  // The carry flag and registers pass from one statement to the next.
  unsigned low = add_setting_carry(~0u, 3 + unsigned(zero)), high;
  asm volatile("addc.u32 %0, 7, 0;" : "=r"(high));
  asm volatile("{ .reg .pred is_two; setp.eq.u32 is_two, %0, 2;" ::"r"(low));
  asm volatile("@is_two mul.lo.u32 %0, %0, 100; }" : "+r"(high));
  *out++ = high;
  *out++ = scaled<-3>(zero - 4.0f);
}

__global__ void run(u64 *constant, u64 *variable, u64 zero) {
  run_cases(constant, 0);
  run_cases(variable, zero);
}

int main() {
  const struct {
    const char *text;
    u64 wanted;
  } cases[] = {CASES(DESCRIBE){"several statements", 800}, {"an immediate", 12}};
  const int count = sizeof cases / sizeof *cases;
  u64 *out;
  SUCCEEDS(cudaMallocManaged(&out, 2 * count * sizeof *out));
  run<<<1, 1>>>(out, out + count, 0);
  SUCCEEDS(cudaDeviceSynchronize());
  int failures = 0;
  for (int i = 0; i < 2 * count; i++) {
    if (out[i] == cases[i % count].wanted) continue;
    printf("%s, on %s: got %#llx, want %#llx\n", cases[i % count].text, i < count ? "constants" : "variables", out[i],
           cases[i % count].wanted);
    failures++;
  }
  EXPECT(failures == 0);
  puts("PASS");
}
