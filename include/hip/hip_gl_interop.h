// Another name under which programs include hip_runtime_api.h.
#pragma once

#include "hip_runtime_api.h"
