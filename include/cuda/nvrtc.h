// CUDA's run-time compiler.
#pragma once

#include "detail/dialect.h"
#include <hip/hiprtc.h>
#include "names/rtc.h"
