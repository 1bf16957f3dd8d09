// HIP's host API, for C and C++ and any compiler. Each header below declares one topic.
#pragma once

#include <stdlib.h>

#include "hip_version.h"
#include "library_types.h"

#include "api/errors.h"
#include "api/devices.h"
#include "api/contexts.h"
#include "api/streams.h"
#include "api/events.h"
#include "api/memory.h"
#include "api/memory_pools.h"
#include "api/copies.h"
#include "api/launches.h"
#include "api/modules.h"
#include "api/graphs.h"
#include "api/graph_nodes.h"
#include "api/capture.h"
#include "api/arrays.h"
#include "api/textures.h"
#include "api/texture_references.h"
#include "api/profiler.h"
#include "api/ipc.h"
#include "api/interop.h"
#include "api/virtual_memory.h"

// clang registers only a file that has a kernel or a device variable. One that has neither may still ask about a
// device.
#ifdef __HIPSPV_ALWAYS_REGISTER__
static __attribute__((device, used)) char __hipspv_registered;
#endif

#ifdef __cplusplus
#include "api/overloads.h"
#endif
