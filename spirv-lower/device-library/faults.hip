// Failed assertions, abort and traps: the thread leaves a record and ends, and the host's next wait reports it.
#include "report.h"

// Null when earlier faults have taken all the slots.
LOCAL Fault *record(FaultKind kind) {
  u64 slot = atomic_add(&report().fault_count, u64(1));
  if (slot >= sizeof report().faults / sizeof(Fault)) return nullptr;
  Fault &fault = report().faults[slot];
  fault.kind = kind;
  fault.block[0] = __hipspv_block_index(0), fault.thread[0] = __hipspv_thread_index(0);
  fault.block[1] = __hipspv_block_index(1), fault.thread[1] = __hipspv_thread_index(1);
  fault.block[2] = __hipspv_block_index(2), fault.thread[2] = __hipspv_thread_index(2);
  return &fault;
}

template <size_t size>
LOCAL void copy_text(char (&to)[size], const char *from) {
  size_t length = 0;
#pragma nounroll
  for (; length < size - 1 && from[length]; ++length) to[length] = from[length];
  to[length] = 0;
}

EXPORT __attribute__((noreturn)) void __assert_fail(const char *expression, const char *file, u32 line,
                                                    const char *function) {
  if (Fault *fault = record(FaultKind::assertion)) {
    fault->line = line;
    copy_text(fault->texts[0], expression);
    copy_text(fault->texts[1], file);
    copy_text(fault->texts[2], function);
  }
  __hipspv_exit();
}

// CUDA's own form, which programs declare for themselves.
EXPORT __attribute__((noreturn)) void __assertfail(const void *expression, const void *file, u32 line,
                                                   const void *function, size_t /* of a character */) {
  __assert_fail((const char *)expression, (const char *)file, line, (const char *)function);
}

#define FAULT(name, kind)                        \
  EXPORT __attribute__((noreturn)) void name() { \
    record(FaultKind::kind);                     \
    __hipspv_exit();                             \
  }
FAULT(abort, abort)
FAULT(__hipspv_trap, trap)
FAULT(__hipspv_stack_overflow, stack_overflow)
FAULT(__hipspv_invalid_free, invalid_free)
// A call to a pure virtual or deleted function.
FAULT(__cxa_pure_virtual, trap)
FAULT(__cxa_deleted_virtual, trap)
