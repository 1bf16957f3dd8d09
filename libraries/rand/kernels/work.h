// The argument of every kernel.
#pragma once

#include <stdint.h>

// How many neighbouring lanes one thread seeds. Beyond the first, each takes a single jump.
#define LANES_PER_SEEDER 8
// The values of Philox come in units of this many.
#define PHILOX_UNIT 4
// What a lane of XORWOW or MRG32k3a keeps: its state up to the spare float. One of Philox keeps a count of 64 bits.
#define STATE_WORDS 9

typedef struct Work {
  uint32_t threads;

  // A pseudorandom generator deals units of output to its lanes in turn, and each lane is a subsequence.
  uint32_t lanes, first_lane;
  void *states;
  uint64_t seed;
  // To seed: how many turns all lanes have had, and whether they have seeds of their own in place of subsequences.
  uint64_t turns;
  uint32_t has_own_seeds;
  // Philox: how many values of the first unit an earlier call took, and whether a later one takes the rest of the last.
  uint32_t taken, keeps_last_unit;

  // Sobol: each dimension has its direction vectors and then its shift, and 2^stride_log2 threads.
  uint32_t stride_log2;
  const void *directions;
  uint64_t first_point;

  // For Sobol, the count is per dimension. A value of fewer bytes than the kernel's type is its top bits, or a half.
  void *output;
  uint64_t count;
  uint32_t value_bytes;

  uint32_t is_log_normal;
  float mean, deviation;
  double mean_double, deviation_double;

  // Poisson: alias columns, or the cumulative chances of `base` and up, in 64 bits. A rounded normal value is
  // added to `base` too, as a float has too few bits for the whole mean.
  const void *table;
  uint32_t table_length, is_cumulative, base;
} Work;
