// The buffer through which kernels print and fail. The runtime's report module reads the same layout.
#pragma once

#include "library.h"

enum class FaultKind : u32 { assertion, abort, trap, stack_overflow, invalid_free };

struct Fault {
  FaultKind kind;
  u32 line;
  u32 block[3], thread[3];
  // Expression, file and function, each cut to fit and ended by a zero.
  char texts[3][1024];
};

struct Report {
  // Bytes of `output`.
  u64 capacity;
  // Bytes that printf has asked for. More than the capacity means that calls were dropped.
  u64 used;
  // Threads that have failed. Faults have slots of their own, so no amount of output displaces them.
  u64 fault_count;
  Fault faults[16];
  // Records, in 8-byte words: the record's size in bytes, the number of arguments, the arguments; then the format and
  // the text of each non-null %s, each ended by a zero. A size of zero marks the first call that did not fit.
  u64 output[];
};

LOCAL Report &report() { return *static_cast<Report *>(__hipspv_report_buffer()); }
