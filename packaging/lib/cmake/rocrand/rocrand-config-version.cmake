set(_hipspv_header rocrand/rocrand_version.h)
include("${CMAKE_CURRENT_LIST_DIR}/../hip/header-library-version.cmake")
