// CUDA's driver API, for C and C++ and any compiler. Each header below declares one topic.
#pragma once
#define __cuda_cuda_h__

#include "api/driver/errors.h"
#include "api/driver/devices.h"
#include "api/driver/contexts.h"
#include "api/driver/streams.h"
#include "api/driver/events.h"
#include "api/driver/memory.h"
#include "api/driver/memory_pools.h"
#include "api/driver/copies.h"
#include "api/driver/arrays.h"
#include "api/driver/textures.h"
#include "api/driver/texture_references.h"
#include "api/driver/modules.h"
#include "api/driver/launches.h"
#include "api/driver/graphs.h"
#include "api/driver/graph_nodes.h"
#include "api/driver/capture.h"
#include "api/driver/lookup.h"
#include "api/driver/profiler.h"
#include "api/driver/ipc.h"
#include "api/driver/interop.h"
#include "api/driver/virtual_memory.h"
#include "api/driver/unsupported.h"

// The types of the functions are taken here, while each name has one meaning.
#define __HIPSPV_NEWEST_FORM(name, release, symbol) typedef __typeof__(symbol) *PFN_##name##_v##release;
#define __HIPSPV_OLDER_FORM(name, release, symbol) typedef __typeof__(symbol) *PFN_##name##_v##release;
#include "api/driver/forms.inc"
#undef __HIPSPV_OLDER_FORM
#undef __HIPSPV_NEWEST_FORM

#ifndef HIPSPV_NO_CUDA12_FORMS
#include "api/driver/cuda12.h"
#endif
#include "api/driver/versions.h"

#define CUDA_VERSION __HIPSPV_CUDA_VERSION__
#define CUDA_CB
#define CUDAAPI
