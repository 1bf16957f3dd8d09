// CUDA's runtime API, for C and C++ and any compiler. Each header below declares one topic.
#pragma once
#define __CUDA_RUNTIME_API_H__

// These are parts of it, and programs test their guards.
#define __DRIVER_TYPES_H__
#define __DRIVER_FUNCTIONS_H__
#define __SURFACE_TYPES_H__
#define __TEXTURE_TYPES_H__
#define __VECTOR_FUNCTIONS_H__
#define __VECTOR_TYPES_H__

#include "api/runtime/errors.h"
#include "api/runtime/devices.h"
#include "api/runtime/streams.h"
#include "api/runtime/events.h"
#include "api/runtime/memory.h"
#include "api/runtime/memory_pools.h"
#include "api/runtime/copies.h"
#include "api/runtime/arrays.h"
#include "api/runtime/textures.h"
#include "api/runtime/modules.h"
#include "api/runtime/launches.h"
#include "api/runtime/graphs.h"
#include "api/runtime/graph_nodes.h"
#include "api/runtime/capture.h"
#include "api/runtime/lookup.h"
#include "api/runtime/profiler.h"
#include "api/runtime/ipc.h"
#include "api/runtime/interop.h"
#include "api/runtime/virtual_memory.h"
#include "api/runtime/unsupported.h"
#include "api/runtime/removed.h"
#include "api/vector_types.h"
#include "library_types.h"

#ifndef HIPSPV_NO_CUDA12_FORMS
#include "api/runtime/cuda12.h"
#endif

#define CUDART_VERSION __HIPSPV_CUDA_VERSION__
#define CUDART_CB
#define CUDARTAPI
