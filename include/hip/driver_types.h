// The types that describe memory, arrays and copies.
#pragma once

#include "api/array_types.h"
#include "api/copy_types.h"
#include "api/resource_types.h"
