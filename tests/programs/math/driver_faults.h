// Built-ins that a test driver gets wrong, mostly for extreme inputs, and the functions that we build on them.
// docs/floating-point.md describes the faults.
#pragma once

#include <string>

#include "check.h"

struct DriverFault {
  // The start of the device's name.
  const char *device;
  // With spaces between.
  const char *functions;
};

const DriverFault DRIVER_FAULTS[] = {
    // Denormal results become zero.
    {"llvmpipe", "expf exp2f exp10f erfcf normcdff"},
    // Denormal, tiny or large operands.
    {"llvmpipe", "fmodf remainderf remquof lgammaf tgammaf tgamma erfcxf"},
    // The sign of zero.
    {"llvmpipe", "atan erf expm1"},
    // llvmpipe rounds fma twice, which spoils the reduction of large arguments. Ours is exact only for normal numbers.
    {"llvmpipe", "sin cos tan sincos j0 j1 jn y0 y1 yn"},
    {"llvmpipe", "fmod remainder remquo fma __fma"},
    // PoCL, for tiny results.
    {"cpu-", "tgamma tgammaf"},
    {"pthread", "tgamma tgammaf"},
};

// `call` begins with the function's name, or with a bracket and that.
inline bool has_driver_fault(std::string call) {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  const size_t start = call[0] == '(';
  const std::string word = " " + call.substr(start, call.find('(', start) - start) + " ";
  for (const DriverFault &fault : DRIVER_FAULTS)
    if (std::string(device.name).find(fault.device) == 0 &&
        strstr((" " + std::string(fault.functions) + " ").c_str(), word.c_str()))
      return true;
  return false;
}
