# find_package(hipfft): the target hip::hipfft.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

_hipspv_library(hip::hipfft libhipfft.so)
set_target_properties(hip::hipfft PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)

set(hipfft_INCLUDE_DIRS "${HIPSPV_ROOT}/include")
set(hipfft_LIBRARIES hip::hipfft)
set(HIPFFT_INCLUDE_DIRS "${hipfft_INCLUDE_DIRS}")
set(HIPFFT_LIBRARIES hip::hipfft)
