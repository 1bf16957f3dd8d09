// The kernels' arguments, for them and for the host.
#pragma once

#ifdef __HIP__
typedef void *Address;
#else
typedef unsigned long Address;
#endif

enum {
  BLOCK = 256,
  // How many entries and row ends a block of SpMV takes. It is half as many for values of 16 bytes.
  SPMV_TILE = 2048,
  // How many columns of the result a thread of SpMM takes.
  SPMM_COLUMNS = 4,
  // How many lanes share a long dot product of SDDMM.
  SDDMM_LANES = 8,
  SCAN_TILE = 2048,
  SORT_BLOCK = 128,
  SORT_TILE = 4096,
  SORT_BITS = 6,
  // How many elements of a dense matrix a thread searches for nonzeros.
  DENSE_SEGMENT = 64,
};

// An array of 32- or 64-bit integers that count from `base`. Kernels count from zero.
typedef struct {
  Address address;
  int is_wide, base;
} Indices;

// An integer for each entry of a matrix. If `lines` is not zero, `indices` has the offsets of so many rows or columns,
// and the key is the one that holds the entry. Without an array, the key is the entry's own position.
typedef struct {
  Indices indices;
  long lines;
} Keys;

// Lets the device choose between launches, since the host may not wait: a kernel runs only if the word at `flag` is
// `wanted`, or if there is no flag.
typedef struct {
  Address flag;
  int wanted;
} Gate;

// A sparse matrix, row by row. Entry i has the value `values[order[i]]`, or `values[i]` if there is no order.
typedef struct {
  Indices offsets, columns;
  Address values, order;
  long rows, entries;
  int is_conjugate;
} Rows;

typedef struct {
  Address values;
  long row_stride, column_stride;
  int is_conjugate;
} Dense;

// In device memory, or else the bits of the value.
typedef struct {
  Address address;
  unsigned long low, high;
} Scalar;

// A type of value that is only moved or compared with zero: one part, or two for a complex number.
typedef struct {
  int part_bytes, parts, is_integer;
} Element;

// A point on the merge path of a matrix's row ends and entries.
typedef struct {
  long row, entry;
} TileStart;

typedef struct {
  Rows a;
  Address starts, carries, x, y;
  long tiles, tile_items;
  Scalar alpha, beta;
  Gate gate;
} SpmvArguments;

typedef struct {
  Rows a;
  Dense b, c;
  long columns;
  Scalar alpha, beta;
  Gate gate;
} SpmmArguments;

typedef struct {
  Dense a, b;
  Keys rows, columns;
  Address values;
  long entries, depth;
  Scalar alpha, beta;
} SddmmArguments;

typedef struct {
  Rows a, b;
  // Eight bytes for each entry of A, and a word that is set if a row of B is not sorted.
  Address heaps, is_unsorted;
  Indices offsets, columns;
  Address values;
  Scalar alpha, beta;
} SpgemmArguments;

// The rows of level l are `rows[offsets[l]]` up to `rows[offsets[l + 1]]`, and need only those of earlier levels.
// Without these arrays each row is a level. A block takes `chunk` items of each level from `first` up to `end`.
typedef struct {
  Address rows, offsets;
  long chunk;
  int first, end, is_upper;
} Levels;

typedef struct {
  Rows a;
  Levels levels;
  Dense b, x;
  // If not null, it replaces the matrix's own.
  Address diagonal;
  // Each row of the grid takes `group` of the columns.
  int columns, group, is_unit;
  Scalar alpha;
} SolveArguments;

typedef struct {
  Rows a;
  Levels levels;
  // An unsigned word, which takes the least row with a zero pivot.
  Address zero_pivot;
  int is_cholesky, is_boosted;
  // The tolerance is a double.
  Scalar tolerance, boost;
} FactorArguments;

typedef struct {
  Indices indices;
  Address x, y, result;
  long count;
  int is_conjugate;
  Scalar factor;
} VectorArguments;

typedef struct {
  Indices items;
  Address totals;
  long count;
  Gate gate;
} ScanArguments;

typedef struct {
  Keys keys;
  Address from, to, counts;
  int count, shift;
  Gate gate;
} SortArguments;

// The kernels see the keys in the given order, if there is one.
typedef struct {
  Keys keys;
  Address order;
  Indices result;
  long entries, lines;
  Gate gate;
} KeyArguments;

typedef struct {
  Indices indices;
  Address packed, spread;
  long count;
  Element element;
  int is_scatter;
} MoveArguments;

typedef struct {
  Dense dense;
  long rows, columns;
  Element element;
  // The sparse matrix. Its arrays are written only if they are not null.
  Keys entry_rows, entry_columns;
  Indices offsets;
  Address values;
  long entries;
  // An item for each segment of each row, and one more.
  Indices counts;
  Address row_counts, total;
} DenseArguments;
