// The shuffles and atomics of a 16-bit format. See float16.inc. The shuffles with a mask take any type already.

#define __HIPSPV_SHUFFLE_OF(name, Operand, Value, Bits)                                               \
  __HIPSPV_YIELDING_ON_DEVICE Value name(Value value, Operand operand, int width = warpSize) {        \
    using __hipspv_small_floats::bit_cast;                                                            \
    return bit_cast<Value>(static_cast<Bits>(name(unsigned(bit_cast<Bits>(value)), operand, width))); \
  }
#define __HIPSPV_SHUFFLE(name, Operand)                            \
  __HIPSPV_SHUFFLE_OF(name, Operand, __HIPSPV_ONE, unsigned short) \
  __HIPSPV_SHUFFLE_OF(name, Operand, __HIPSPV_TWO, unsigned)

__HIPSPV_SHUFFLE(__shfl, int)
__HIPSPV_SHUFFLE(__shfl_up, unsigned)
__HIPSPV_SHUFFLE(__shfl_down, unsigned)
__HIPSPV_SHUFFLE(__shfl_xor, int)

#define __HIPSPV_ATOMIC_ADD(name, Value, _Bits, sum)                                                              \
  __HIPSPV_YIELDING_ON_DEVICE Value name(Value *address, Value value) {                                           \
    using __hipspv_small_floats::bit_cast;                                                                        \
    _Bits *const bits = reinterpret_cast<_Bits *>(address);                                                       \
    _Bits old = __hip_atomic_load(bits, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);                              \
    while (!__hip_atomic_compare_exchange_strong(bits, &old, bit_cast<_Bits>(sum<>(bit_cast<Value>(old), value)), \
                                                 __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) { \
    }                                                                                                             \
    return bit_cast<Value>(old);                                                                                  \
  }

__HIPSPV_ATOMIC_ADD(atomicAdd, __HIPSPV_ONE, unsigned short, __hadd)
__HIPSPV_ATOMIC_ADD(atomicAdd, __HIPSPV_TWO, unsigned, __hadd2)
__HIPSPV_ATOMIC_ADD(unsafeAtomicAdd, __HIPSPV_ONE, unsigned short, __hadd)
__HIPSPV_ATOMIC_ADD(unsafeAtomicAdd, __HIPSPV_TWO, unsigned, __hadd2)

#undef __HIPSPV_ATOMIC_ADD
#undef __HIPSPV_SHUFFLE
#undef __HIPSPV_SHUFFLE_OF
