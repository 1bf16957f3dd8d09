// One problem, a batch by arrays of pointers, and a batch by strides. See declare.inc.

#define __BLAS_BY_FORM(plain, batched, strided) plain
#include "each_type.inc"
#undef __BLAS_BY_FORM

#define __BLAS_BY_FORM(plain, batched, strided) batched
#include "each_type.inc"
#undef __BLAS_BY_FORM

#define __BLAS_BY_FORM(plain, batched, strided) strided
#include "each_type.inc"
#undef __BLAS_BY_FORM
