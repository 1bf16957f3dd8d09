# The level of HIP, read from the header that defines it.

file(READ "${CMAKE_CURRENT_LIST_DIR}/../../../include/hip/hip_version.h" _hip_header)
foreach(_hip_field MAJOR MINOR PATCH)
  string(REGEX MATCH "HIP_VERSION_${_hip_field} ([0-9]+)" _hip_match "${_hip_header}")
  set(HIP_VERSION_${_hip_field} ${CMAKE_MATCH_1})
endforeach()
set(HIP_VERSION "${HIP_VERSION_MAJOR}.${HIP_VERSION_MINOR}.${HIP_VERSION_PATCH}")
unset(_hip_header)
unset(_hip_match)
