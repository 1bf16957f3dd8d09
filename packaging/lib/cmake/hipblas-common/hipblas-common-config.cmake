# find_package(hipblas-common): the target roc::hipblas-common.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

_hipspv_names_for(hip::host roc::hipblas-common)
