set(_hipspv_header hipcub/hipcub_version.hpp)
include("${CMAKE_CURRENT_LIST_DIR}/../hip/header-library-version.cmake")
