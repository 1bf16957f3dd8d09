# find_package(rocprim): the targets roc::rocprim, and roc::rocprim_hip, which brings hip::device along.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/header-libraries.cmake")
_hipspv_header_library(rocprim roc::rocprim "${HIPSPV_ROOT}/include" "")
if(NOT TARGET roc::rocprim_hip)
  add_library(roc::rocprim_hip INTERFACE IMPORTED)
  set_target_properties(roc::rocprim_hip PROPERTIES INTERFACE_LINK_LIBRARIES "roc::rocprim;hip::device")
endif()
