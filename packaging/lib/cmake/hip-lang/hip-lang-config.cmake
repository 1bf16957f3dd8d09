# CMake's HIP language loads this package, and links the target that it names into everything with HIP sources.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
