// Sparse linear algebra. Link with -lhipsparse. All that cuSPARSE has too is declared in detail/.
#pragma once
#define HIPSPARSE_H

#include "../hip/hip_complex.h"
#include "../hip/hip_runtime.h"
#include "../hip/library_types.h"
#include "hipsparse-version.h"

typedef void *hipsparseHandle_t, *hipsparseMatDescr_t;
typedef void *hipsparseSpVecDescr_t, *hipsparseDnVecDescr_t, *hipsparseSpMatDescr_t, *hipsparseDnMatDescr_t;
typedef const void *hipsparseConstSpVecDescr_t, *hipsparseConstDnVecDescr_t;
typedef const void *hipsparseConstSpMatDescr_t, *hipsparseConstDnMatDescr_t;
typedef struct csrsv2Info *csrsv2Info_t;

#define __SP_IS_CUDA 0
#include "detail/declare.h"
