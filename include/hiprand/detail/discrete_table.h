// What the library prepares for kernels that draw from a discrete distribution. Its Rust code reads this file too.
#pragma once

// One of equally likely columns, in Walker's alias method.
typedef struct __hipspvAliasColumn {
  // A word that falls in this column, and is below the limit, gives the column's own value.
  unsigned limit, own, alias;
} __hipspvAliasColumn;

// Its columns follow it. With none, it stands for a rounded normal distribution.
typedef struct __hipspvDiscreteTable {
  double mean, deviation;
  unsigned columns;
} __hipspvDiscreteTable;
