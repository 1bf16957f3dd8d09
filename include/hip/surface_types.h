// Surfaces: arrays that kernels read and write element by element.
#pragma once

#include "driver_types.h"

typedef struct __hip_surface *hipSurfaceObject_t;

struct surfaceReference {
  hipSurfaceObject_t surfaceObject;
};

enum hipSurfaceBoundaryMode {
  hipBoundaryModeZero = 0,
  hipBoundaryModeTrap = 1,
  hipBoundaryModeClamp = 2,
};
