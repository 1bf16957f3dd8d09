// Levels 1 to 3 and the factorisations in double, by our kernels and by OpenBLAS where that serves.
// FLAGS: -lcublas
// SLOW-ON: intel mesa zink separate pocl system source radeonsi neo
#include "routines.h"

int main() {
  for (const char *route : {"kernels", ""}) Routines<double>{route};
  return pass();
}
