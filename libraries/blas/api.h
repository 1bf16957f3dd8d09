// Every header that declares a function of this library.
#include <hipblas/hipblas.h>
#include <hipblaslt/hipblaslt.h>
#include <rocblas/rocblas.h>

#include <cublasLt.h>
#include <cublasXt.h>
#include <cublas_v2.h>
