# find_package(rccl): the target roc::rccl, which older projects call rccl.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")

_hipspv_library(roc::rccl librccl.so)
set_target_properties(roc::rccl PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
_hipspv_names_for(roc::rccl rccl)

foreach(name rccl RCCL)
  set(${name}_INCLUDE_DIR "${HIPSPV_ROOT}/include")
  set(${name}_INCLUDE_DIRS "${HIPSPV_ROOT}/include")
  set(${name}_LIBRARY roc::rccl)
  set(${name}_LIBRARIES roc::rccl)
endforeach()
