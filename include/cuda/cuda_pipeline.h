// The primitives of asynchronous copies. libcu++'s <cuda/pipeline> has the classes.
#pragma once

#include "cuda_pipeline_primitives.h"
