// Philox4x32-10 of Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", 2011.
#pragma once

#include "common.h"

namespace __hipspv {
namespace __random {

__HIPSPV_RANDOM uint4 philox(uint4 block, uint2 key) {
#ifdef __clang__
#pragma unroll
#endif
  for (int pass = 0; pass < 10; pass++, key.x += 0x9e3779b9, key.y += 0xbb67ae85) {
    Wide left = Wide(block.x) * 0xd2511f53, right = Wide(block.z) * 0xcd9e8d57;
    block = make_uint4(unsigned(right >> 32) ^ block.y ^ key.x, unsigned(right),  //
                       unsigned(left >> 32) ^ block.w ^ key.y, unsigned(left));
  }
  return block;
}

namespace engines {
// The seed is the key, the subsequence is the counter's high half, and each count gives four words.
struct Philox {
  uint4 ctr, output;
  uint2 key;
  // How many words of `output` have been drawn: 0 to 3.
  unsigned STATE;
  __HIPSPV_SPARE_NORMALS

  __HIPSPV_RANDOM void start(Wide seed, Wide subsequence, Wide offset) {
    key = make_uint2(unsigned(seed), unsigned(seed >> 32));
    STATE = offset % 4;
    drop_spares();
    move_to(offset / 4, subsequence);
  }

  __HIPSPV_RANDOM unsigned next() {
    // A choice among the members themselves would keep the state out of registers.
    unsigned first = output.x, second = output.y, third = output.z, fourth = output.w;
    unsigned word = STATE & 2 ? (STATE & 1 ? fourth : third) : (STATE & 1 ? second : first);
    STATE = (STATE + 1) % 4;
    if (STATE == 0) advance(1, 0);
    return word;
  }

  __HIPSPV_RANDOM uint4 next4() {
    uint4 words = output;
    advance(1, 0);
    if (STATE == 1) return make_uint4(words.y, words.z, words.w, output.x);
    if (STATE == 2) return make_uint4(words.z, words.w, output.x, output.y);
    if (STATE == 3) return make_uint4(words.w, output.x, output.y, output.z);
    return words;
  }

  __HIPSPV_RANDOM void skip(Wide count) {
    unsigned drawn = STATE + count % 4;
    STATE = drawn % 4;
    advance(count / 4 + drawn / 4, 0);
  }
  __HIPSPV_RANDOM void skip_subsequences(Wide count) { advance(0, count); }
  __HIPSPV_RANDOM void skip_sequences(Wide count) { skip_subsequences(count); }

  __HIPSPV_RANDOM float uniform() { return unit_float(next()); }
  __HIPSPV_RANDOM double uniform_double() { return unit_double(next()); }
  __HIPSPV_RANDOM float2 normal2() {
    unsigned first = next();
    return box_muller(first, next());
  }
  __HIPSPV_RANDOM double2 normal2_double() { return box_muller(next4()); }

  __HIPSPV_RANDOM void advance(Wide blocks, Wide subsequences) {
    Wide low = (Wide(ctr.y) << 32 | ctr.x) + blocks;
    move_to(low, (Wide(ctr.w) << 32 | ctr.z) + subsequences + (low < blocks));
  }
  __HIPSPV_RANDOM void move_to(Wide low, Wide high) {
    ctr = make_uint4(unsigned(low), unsigned(low >> 32), unsigned(high), unsigned(high >> 32));
    output = philox(ctr, key);
  }
};
}  // namespace engines
using engines::Philox;

// Four values at once, from anything that has next4().

__HIPSPV_RANDOM float4 unit_floats(uint4 words) {
  return make_float4(unit_float(words.x), unit_float(words.y), unit_float(words.z), unit_float(words.w));
}

template <class _Engine>
__HIPSPV_RANDOM double2 uniform2_double(_Engine &engine) {
  uint4 words = engine.next4();
  return make_double2(unit_double(words.x, words.y), unit_double(words.z, words.w));
}

template <class _Engine>
__HIPSPV_RANDOM double4 uniform4_double(_Engine &engine) {
  double2 first = __random::uniform2_double(engine), second = __random::uniform2_double(engine);
  return make_double4(first.x, first.y, second.x, second.y);
}

template <class _Engine>
__HIPSPV_RANDOM float4 normal4(_Engine &engine) {
  uint4 words = engine.next4();
  float2 first = box_muller(words.x, words.y), second = box_muller(words.z, words.w);
  return make_float4(first.x, first.y, second.x, second.y);
}

template <class _Engine>
__HIPSPV_RANDOM double4 normal4_double(_Engine &engine) {
  double2 first = box_muller(engine.next4()), second = box_muller(engine.next4());
  return make_double4(first.x, first.y, second.x, second.y);
}

}  // namespace __random
}  // namespace __hipspv
