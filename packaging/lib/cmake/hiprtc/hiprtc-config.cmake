# find_package(hiprtc): the target hiprtc::hiprtc.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-targets.cmake")
