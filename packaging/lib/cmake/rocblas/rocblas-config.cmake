# find_package(rocblas): the target roc::rocblas.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

if(NOT TARGET roc::rocblas)
  _hipspv_library(roc::rocblas libhipblas.so)
  # Older programs include <rocblas.h>.
  set_property(TARGET roc::rocblas APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${HIPSPV_ROOT}/include/rocblas")
  set_property(TARGET roc::rocblas PROPERTY INTERFACE_LINK_LIBRARIES hip::host)
endif()

foreach(_hip_name rocblas ROCBLAS)
  set(${_hip_name}_INCLUDE_DIRS "${HIPSPV_ROOT}/include")
  set(${_hip_name}_LIBRARIES roc::rocblas)
endforeach()
