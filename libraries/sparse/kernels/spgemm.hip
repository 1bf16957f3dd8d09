// C = alpha A B + beta C, all sparse. A thread makes a row of C by merging the rows of B that its row of A names,
// through a binary heap. So the work space is that of A however many products there are, and sums have a fixed order.
#include "common.h"

// An entry of A, and the entry of B by which it is to be multiplied next.
struct alignas(8) Cursor {
  int32_t left, right;
};

// Puts `cursor` at `hole` or below. Ties go by the entry of A.
INLINE void sift_down(Cursor *heap, int64_t size, int64_t hole, Cursor cursor, Indices columns) {
  auto rank = [&](Cursor it) { return load(columns, it.right) << 32 | it.left; };
  int64_t own = rank(cursor);
  for (int64_t child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
    int64_t least = rank(heap[child]), sibling = rank(heap[min(child + 1, size - 1)]);
    if (own < min(least, sibling)) break;
    child += sibling < least;
    heap[hole] = heap[child], hole = child;
  }
  heap[hole] = cursor;
}

// Calls `multiply(cursor)` for each product of the row, and `finish(column)` after the last one of each column.
template <class Multiply, class Finish>
INLINE void merge(SpgemmArguments a, int64_t row, Multiply multiply, Finish finish) {
  int64_t first = load(a.a.offsets, row), size = 0;
  Cursor *heap = &at<Cursor>(a.heaps, first);
  for (int64_t left = first, end = load(a.a.offsets, row + 1); left < end; left++) {
    int64_t k = load(a.a.columns, left), right = load(a.b.offsets, k);
    if (right < load(a.b.offsets, k + 1)) heap[size++] = {int32_t(left), int32_t(right)};
  }
  for (int64_t hole = size / 2 - 1; hole >= 0; hole--) sift_down(heap, size, hole, heap[hole], a.b.columns);
  while (size > 0) {
    Cursor cursor = heap[0];
    int64_t column = load(a.b.columns, cursor.right);
    multiply(cursor);
    if (++cursor.right == load(a.b.offsets, load(a.a.columns, cursor.left) + 1)) cursor = heap[--size];
    sift_down(heap, size, 0, cursor, a.b.columns);
    int64_t next = size > 0 ? load(a.b.columns, heap[0].right) : INT64_MAX;
    if (next < column) at<int64_t>(a.is_unsorted, 0) = 1;
    if (next != column) finish(column);
  }
}

// Without `columns`, it leaves the length of each row in `offsets`.
KERNEL spgemm_pattern(SpgemmArguments a) {
  for_each(a.a.rows, [&](int64_t row) {
    int64_t entry = a.columns.address ? load(a.offsets, row) : 0;
    auto finish = [&](int64_t column) {
      if (a.columns.address) store(a.columns, entry, column);
      entry++;
    };
    merge(a, row, [](Cursor) {}, finish);
    if (!a.columns.address) store(a.offsets, row, entry);
  });
}

template <class T>
INLINE void spgemm(SpgemmArguments a) {
  T alpha = value_of<T>(a.alpha), beta = value_of<T>(a.beta);
  for_each(a.a.rows, [&](int64_t row) {
    int64_t entry = load(a.offsets, row);
    T sum{};
    auto multiply = [&](Cursor it) { sum = sum + value_of<T>(a.a, it.left) * value_of<T>(a.b, it.right); };
    merge(a, row, multiply, [&](int64_t column) {
      store(a.columns, entry, column);
      update(at<T>(a.values, entry++), alpha * sum, beta);
      sum = T{};
    });
  });
}

FOR_EACH_TYPE(spgemm, SpgemmArguments, spgemm)
