// The release of rocWMMA whose interface rocwmma.hpp has.
#pragma once

#define ROCWMMA_VERSION_MAJOR 1
#define ROCWMMA_VERSION_MINOR 7
#define ROCWMMA_VERSION_PATCH 0
