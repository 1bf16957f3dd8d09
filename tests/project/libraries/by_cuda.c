#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusparse.h>
#include <nccl.h>
#include <stdio.h>

int main(void) {
  cublasHandle_t blas;
  cufftHandle plan;
  curandGenerator_t generator;
  cusparseHandle_t sparse;
  int version;
  return cublasCreate(&blas) || cufftCreate(&plan) || curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT) ||
         cusparseCreate(&sparse) || ncclGetVersion(&version) || puts("all five answer") < 0;
}
