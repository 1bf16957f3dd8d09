// Holds a stream back until the test lets it go, so that tests of order need no clock.
#pragma once

#include <atomic>
#include <thread>

#include "check.h"

class Gate {
 public:
  explicit Gate(hipStream_t stream) { CHECK(hipLaunchHostFunc(stream, hold, this)); }
  ~Gate() { open(); }

  void open() {
    is_open = true;
    while (!was_passed) std::this_thread::yield();
  }

 private:
  static void hold(void *pointer) {
    Gate *gate = static_cast<Gate *>(pointer);
    while (!gate->is_open) std::this_thread::sleep_for(std::chrono::microseconds(100));
    gate->was_passed = true;
  }

  std::atomic<bool> is_open{false}, was_passed{false};
};
