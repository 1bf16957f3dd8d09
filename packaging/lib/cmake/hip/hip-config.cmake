# find_package(hip): the targets and variables that projects expect of ROCm's package.
#
#   hip::host    the headers and the runtime, for any compiler
#   hip::device  that, and C++ sources are compiled as HIP, when the C++ compiler is ours

include("${CMAKE_CURRENT_LIST_DIR}/hip-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/hip-version.cmake")

set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)
set(hip_HIPCC_EXECUTABLE "${HIPSPV_ROOT}/bin/hipcc")
set(hip_HIPCONFIG_EXECUTABLE "${HIPSPV_ROOT}/bin/hipconfig")
set(hip_BIN_INSTALL_DIR "${HIPSPV_ROOT}/bin")
set(hip_LIB_INSTALL_DIR "${HIPSPV_ROOT}/lib")
set(hip_INCLUDE_DIR "${HIPSPV_ROOT}/include")
set(hip_INCLUDE_DIRS "${hip_INCLUDE_DIR}")
set(hip_LIBRARY hip::host hip::device)
set(hip_LIBRARIES ${hip_LIBRARY})

foreach(_hip_name HIPCC_EXECUTABLE HIPCONFIG_EXECUTABLE BIN_INSTALL_DIR LIB_INSTALL_DIR INCLUDE_DIR INCLUDE_DIRS
        LIBRARY LIBRARIES)
  set(HIP_${_hip_name} ${hip_${_hip_name}})
endforeach()

get_filename_component(_hip_cxx "${CMAKE_CXX_COMPILER}" REALPATH)
if(_hip_cxx MATCHES "/hipspv-cc$")
  set_property(TARGET hip::device PROPERTY INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-x hip>")
  # As under ROCm these choose the GPUs, which decides the size of a warp.
  set(_hip_gpus ${GPU_TARGETS})
  if(NOT _hip_gpus)
    set(_hip_gpus ${AMDGPU_TARGETS})
  endif()
  foreach(_hip_gpu IN LISTS _hip_gpus)
    set_property(TARGET hip::device APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
      "$<$<COMPILE_LANGUAGE:CXX>:--offload-arch=${_hip_gpu}>")
  endforeach()
  unset(_hip_gpus)
endif()
unset(_hip_cxx)
