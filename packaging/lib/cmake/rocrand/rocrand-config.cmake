# find_package(rocrand): the target roc::rocrand, which has the API for kernels alone.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/header-libraries.cmake")
_hipspv_header_library(rocrand roc::rocrand "${HIPSPV_ROOT}/include;${HIPSPV_ROOT}/include/rocrand" hip::host)
