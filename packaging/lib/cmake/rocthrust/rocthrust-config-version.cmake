set(_hipspv_header rocthrust/thrust/rocthrust_version.hpp)
include("${CMAKE_CURRENT_LIST_DIR}/../hip/header-library-version.cmake")
