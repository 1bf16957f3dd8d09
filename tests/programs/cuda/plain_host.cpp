#include "particle.h"

void place(Particle *particles, int count) {
  for (int i = 0; i < count; i++) particles[i] = {i, make_double4(1, 2, 3, 4)};
}
