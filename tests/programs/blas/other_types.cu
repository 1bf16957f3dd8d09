// Levels 1 to 3 and the factorisations in the three types that complex_doubles.cu leaves.
// FLAGS: -O0 -lcublas
// SLOW-ON: intel mesa zink separate pocl system source radeonsi neo
// NOT-ON: checked-mesa, as llvmpipe takes minutes to build so many checked kernels
#include "routines.h"

int main() {
  for (const char *route : {"kernels", ""}) Routines<float>{route}, Routines<double>{route}, Routines<cuComplex>{route};
  return pass();
}
