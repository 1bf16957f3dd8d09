// A record that CUDA and plain C++ share.
#pragma once

#include <cuda_runtime.h>

struct Particle {
  int id;
  double4 position;
};
static_assert(sizeof(Particle) == 48);

void place(Particle *particles, int count);
