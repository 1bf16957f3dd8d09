# find_package(hipcub): the target hip::hipcub.

include("${CMAKE_CURRENT_LIST_DIR}/../rocprim/rocprim-config.cmake")
_hipspv_header_library(hipcub hip::hipcub "${HIPSPV_ROOT}/include" roc::rocprim_hip)
