// The kernels' arguments, for HIP and for Rust. Sizes, steps and offsets count elements.
#pragma once

typedef enum Type {
  TYPE_NONE,
  TYPE_F16,
  TYPE_BF16,
  TYPE_F32,
  TYPE_F64,
  TYPE_C32,
  TYPE_C64,
  TYPE_I8,
  TYPE_I32,
  TYPE_I64,
  TYPE_E4M3,
  TYPE_E5M2,
  TYPE_E4M3_FNUZ,
  TYPE_E5M2_FNUZ,
} Type;

// What stands outside the stored band: zeros, or its mirror image.
typedef enum Mirror { MIRROR_NONE, MIRROR_SYMMETRIC, MIRROR_HERMITIAN } Mirror;

// A batch of matrices in any of BLAS's storage schemes. A vector is one column. With t(i) = i (i + 1) / 2, element
// (i, j) is at offset + i row_step + j column_step + t(i) row_curve + t(j) column_curve. Only packed storage curves.
typedef struct View {
  // The first matrix, or with `is_array` an array of pointers.
  char *address;
  long long offset, stride, row_step, column_step;
  int row_curve, column_curve;
  // How many diagonals are stored on each side of the main one.
  int below, above;
  Type type;
  Mirror mirror;
  int is_array, is_conjugate, is_unit;
} View;

// In device memory as `type`, or, with a null pointer, here as the type that the kernel computes in.
typedef struct Scalar {
  const char *pointer;
  unsigned long long real, imaginary;
  Type type;
  int is_conjugate;
} Scalar;

enum { THREADS = 256, PATCH = 32, SOLVED_COLUMNS = 8 };

typedef enum Transformation { COPY, SWAP, SCALE, AXPY, ROTATE, ROTATE_MODIFIED } Transformation;

typedef struct Transform {
  View x, y;
  // rotm's five numbers, unless the address is null. Then `scalars` has its matrix, by columns.
  View param;
  // Otherwise alpha, or the cosine and the sine.
  Scalar scalars[4];
  long long n;
  unsigned batches;
  Transformation mode;
} Transform;

typedef enum Reduction { DOT, ABSOLUTE_SUM, NORM, LARGEST, SMALLEST } Reduction;

enum { PARTIAL_BYTES = 32 };

// Several blocks leave a partial result each. A second launch, of one block, combines `partial_count` of those.
typedef struct Reduce {
  View x, y;
  char *partials, *results;
  long long n;
  unsigned batches, partial_count;
  Reduction mode;
  Type result_type;
} Reduce;

// rotg's a, b, c and s, or rotmg's d1, d2, x1, y1 and param.
typedef struct Givens {
  View values[5];
  unsigned batches;
  int is_modified;
} Givens;

typedef enum Activation { IDENTITY, RELU, GELU, SWISH, RELU_GRADIENT, GELU_GRADIENT } Activation;

// Each part is left out if its address is null.
typedef struct Epilogue {
  View alphas, bias;
  // An activation writes its input here, and a gradient reads it. Of TYPE_NONE, it is a mask with a bit for each.
  View aux;
  Activation activation;
} Epilogue;

// Of floats of 8 bits. Any pointer may be null.
typedef struct Scales {
  const float *a, *b, *c, *d;
  float *largest_d;
} Scales;

// D = epilogue(alpha A transposed(B) + beta C), in the stored band of D. A is m by k, and B is n by k.
typedef struct Product {
  View a, b, c, d;
  Scalar alpha, beta;
  Epilogue epilogue;
  Scales scales;
  int m, n, k;
  // Each of `splits` blocks sums `depth` terms, into an m by n matrix of its own. Those follow each other in D, and
  // `finish` finds them in A.
  int splits, depth;
  // How many threads share a row, in gemv_rows.
  int lanes;
  unsigned batches;
} Product;

typedef enum Combination {
  // D = alpha A + beta B
  SUM,
  // D = A B, element by element
  HADAMARD,
  // D += alpha a transposed(b), for vectors
  RANK_1,
  // That, and its transpose too, or its conjugate transpose if D is Hermitian
  RANK_2,
} Combination;

typedef struct Combine {
  View a, b, d;
  Scalar alpha, beta;
  int m, n;
  unsigned batches;
  Combination mode;
} Combine;

typedef enum Pivoting { PERMUTE, PERMUTE_BACK, FIND_ZERO_PIVOT } Pivoting;

// For the solvers. A is m by n, and B has `columns`. `pivots` holds LU's rows or QR's factors, and may be null.
typedef struct Solve {
  View a, b, pivots;
  int *infos;
  int m, n, columns;
  unsigned batches;
  Pivoting mode;
} Solve;
