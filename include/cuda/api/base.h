// What CUDA's runtime and driver APIs share.
#pragma once

#include "../detail/dialect.h"
#include <hip/api/declarations.h>

#include <stdint.h>
#include <stdlib.h>

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif
