// Levels 1 to 3 and the factorisations in float, by our kernels and by OpenBLAS where that serves.
// FLAGS: -lcublas
// SLOW-ON: zink separate pocl system source radeonsi neo mesa
#include "routines.h"

int main() {
  for (const char *route : {"kernels", ""}) Routines<float>{route};
  return pass();
}
