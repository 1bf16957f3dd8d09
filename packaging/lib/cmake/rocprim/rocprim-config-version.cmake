set(_hipspv_header rocprim/rocprim_version.hpp)
include("${CMAKE_CURRENT_LIST_DIR}/../hip/header-library-version.cmake")
