// Launches from kernels, and their copies and fills. A thread leaves a record of each in a queue, and the host runs
// them when the grid has ended. The runtime's submit/nested/queue.rs reads the same layout.
#include "library.h"

#include <cuda/detail/launch_queue.h>

using __hipspv::Box;
using __hipspv::LaunchQueue;

enum class Kind : u32 { unused, launch, copy, fill };

// Its arguments follow it.
struct alignas(64) Record {
  // With the arguments.
  u64 bytes;
  // A record is taken before a launch's arguments are evaluated, and they may hold launches themselves.
  u64 order;
  Kind kind;
  u32 is_tail;
  u32 kernel;
  u32 grid[3], block[3];
  u32 shared_bytes;
};

struct Transfer {
  Box to, from;
  size_t extent[3];
};

LOCAL LaunchQueue &queue() { return *static_cast<LaunchQueue *>(__hipspv_launch_queue()); }

// Null if the queue is full, which the host reports.
EXPORT void *cudaGetParameterBuffer(size_t, size_t size) {
  u64 bytes = sizeof(Record) + (size + sizeof(Record) - 1) / sizeof(Record) * sizeof(Record);
  u64 start = atomic_add(&queue().end, bytes);
  if (start + bytes > queue().capacity) return nullptr;
  auto *record = reinterpret_cast<Record *>(reinterpret_cast<char *>(&queue()) + start);
  record->bytes = bytes;
  record->kind = Kind::unused;
  return record + 1;
}

// Inlined, so that its size is known and the value stays in registers.
EXPORT __attribute__((always_inline)) void *__hipspv_put_parameter(void *buffer, size_t offset, void *value,
                                                                   size_t size) {
  if (buffer)
    __builtin_memcpy(static_cast<char *>(__builtin_assume_aligned(buffer, alignof(Record))) + offset, value, size);
  return buffer;
}

LOCAL Record &commit(void *buffer, Kind kind, bool is_tail) {
  Record &record = static_cast<Record *>(buffer)[-1];
  record.order = atomic_add(&queue().count, u64(1));
  record.kind = kind;
  record.is_tail = is_tail;
  return record;
}

EXPORT void __hipspv_queue_launch(void *buffer, bool is_tail, u32 kernel, const u32 *grid, const u32 *block,
                                  u32 shared_bytes) {
  Record &record = commit(buffer, Kind::launch, is_tail);
  record.kernel = kernel;
  for (int axis = 0; axis < 3; axis++) record.grid[axis] = grid[axis], record.block[axis] = block[axis];
  record.shared_bytes = shared_bytes;
}

// A fill has its byte in place of the source's address.
EXPORT bool __hipspv_queue_transfer(bool is_fill, bool is_tail, Box to, Box from, size_t width, size_t height,
                                    size_t depth) {
  void *buffer = cudaGetParameterBuffer(alignof(Transfer), sizeof(Transfer));
  if (!buffer) return false;
  *static_cast<Transfer *>(buffer) = {to, from, {width, height, depth}};
  commit(buffer, is_fill ? Kind::fill : Kind::copy, is_tail);
  return true;
}
