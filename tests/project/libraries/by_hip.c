#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>
#include <hiprand/hiprand.h>
#include <hipsparse/hipsparse.h>
#include <rccl/rccl.h>
#include <stdio.h>

int main(void) {
  hipblasHandle_t blas;
  hipfftHandle plan;
  hiprandGenerator_t generator;
  hipsparseHandle_t sparse;
  int version;
  return hipblasCreate(&blas) || hipfftCreate(&plan) ||
         hiprandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_DEFAULT) || hipsparseCreate(&sparse) ||
         ncclGetVersion(&version) || puts("all five answer") < 0;
}
