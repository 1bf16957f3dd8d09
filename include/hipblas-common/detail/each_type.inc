// The four types of BLAS, and then the others. See declare.inc.

#define __BLAS_BY_TYPE(s, d, c, z) s
#include "routines.inc"
#undef __BLAS_BY_TYPE

#define __BLAS_BY_TYPE(s, d, c, z) d
#include "routines.inc"
#undef __BLAS_BY_TYPE

#define __BLAS_BY_TYPE(s, d, c, z) c
#include "routines.inc"
#undef __BLAS_BY_TYPE

#define __BLAS_BY_TYPE(s, d, c, z) z
#include "routines.inc"
#undef __BLAS_BY_TYPE

#include "mixed.inc"
