// Kernels that move values of any type, between dense arrays and sparse ones.
#include "common.h"

struct Bits {
  uint64_t first, second;
};

INLINE uint64_t load_part(Address array, int bytes, int64_t i) {
  if (bytes == 4) return at<uint32_t>(array, i);
  if (bytes == 8) return at<uint64_t>(array, i);
  return bytes == 2 ? at<uint16_t>(array, i) : at<uint8_t>(array, i);
}

INLINE void store_part(Address array, int bytes, int64_t i, uint64_t bits) {
  if (bytes == 1) at<uint8_t>(array, i) = bits;
  if (bytes == 2) at<uint16_t>(array, i) = bits;
  if (bytes == 4) at<uint32_t>(array, i) = bits;
  if (bytes == 8) at<uint64_t>(array, i) = bits;
}

INLINE Bits load(Element type, Address array, int64_t i) {
  uint64_t first = load_part(array, type.part_bytes, i * type.parts);
  return {first, type.parts == 2 ? load_part(array, type.part_bytes, 2 * i + 1) : 0};
}

INLINE void store(Element type, Address array, int64_t i, Bits bits) {
  store_part(array, type.part_bytes, i * type.parts, bits.first);
  if (type.parts == 2) store_part(array, type.part_bytes, 2 * i + 1, bits.second);
}

// The shift drops the sign of a float.
INLINE bool is_nonzero(Element type, Bits bits) {
  return (bits.first | bits.second) << (type.is_integer ? 0 : 65 - 8 * type.part_bytes);
}

KERNEL move_values(MoveArguments a) {
  for_each(a.count, [&](int64_t i) {
    int64_t place = load(a.indices, i);
    if (a.is_scatter) {
      store(a.element, a.spread, place, load(a.element, a.packed, i));
    } else {
      store(a.element, a.packed, i, load(a.element, a.spread, place));
    }
  });
}

KERNEL clear_dense(DenseArguments a) {
  for_each(a.rows, a.columns, a.dense.column_stride == 1,
           [&](int64_t row, int64_t column) { store(a.element, a.dense.values, position(a.dense, row, column), {}); });
}

KERNEL spread_entries(DenseArguments a) {
  for_each(a.entries, [&](int64_t i) {
    int64_t place = position(a.dense, key_of(a.entry_rows, i), key_of(a.entry_columns, i));
    store(a.element, a.dense.values, place, load(a.element, a.values, i));
  });
}

INLINE int64_t segments_of_row(DenseArguments a) { return (a.columns + DENSE_SEGMENT - 1) / DENSE_SEGMENT; }

// Without `values` it counts the nonzeros of each segment. With them the counts have been scanned, and it makes
// entries.
KERNEL find_nonzeros(DenseArguments a) {
  int64_t segments = segments_of_row(a);
  for_each(a.rows, segments, a.dense.column_stride == 1, [&](int64_t row, int64_t segment) {
    int64_t entry = a.values ? load(a.counts, row * segments + segment) : 0;
    int64_t begin = segment * DENSE_SEGMENT, end = min(begin + DENSE_SEGMENT, a.columns);
    for (int64_t column = begin; column < end; column++) {
      Bits bits = load(a.element, a.dense.values, position(a.dense, row, column));
      if (!is_nonzero(a.element, bits)) continue;
      if (a.values && entry < a.entries) {
        store(a.element, a.values, entry, bits);
        store(a.entry_columns.indices, entry, column);
        if (!a.entry_rows.lines) store(a.entry_rows.indices, entry, row);
      }
      entry++;
    }
    if (!a.values) store(a.counts, row * segments + segment, entry);
  });
}

// From the scanned counts.
KERNEL summarise_rows(DenseArguments a) {
  int64_t segments = segments_of_row(a);
  for_each(a.rows + 1, [&](int64_t row) {
    int64_t start = load(a.counts, row * segments);
    if (a.offsets.address) store(a.offsets, row, start);
    if (a.row_counts && row < a.rows) at<int32_t>(a.row_counts, row) = load(a.counts, (row + 1) * segments) - start;
    if (a.total && row == a.rows) at<int32_t>(a.total, 0) = start;
  });
}
