# find_package(rocthrust): the target roc::rocthrust.

include("${CMAKE_CURRENT_LIST_DIR}/../rocprim/rocprim-config.cmake")
_hipspv_header_library(rocthrust roc::rocthrust "${HIPSPV_ROOT}/include/rocthrust" roc::rocprim_hip)
