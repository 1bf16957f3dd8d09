# find_package(hipsparse): the target roc::hipsparse.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

_hipspv_library(roc::hipsparse libhipsparse.so)
set_target_properties(roc::hipsparse PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)

set(hipsparse_INCLUDE_DIRS "${HIPSPV_ROOT}/include")
set(hipsparse_LIBRARIES roc::hipsparse)
set(HIPSPARSE_INCLUDE_DIRS "${hipsparse_INCLUDE_DIRS}")
set(HIPSPARSE_LIBRARIES roc::hipsparse)
