cmake_minimum_required(VERSION 3.21)
project(libraries LANGUAGES C CXX)

foreach(package hipblas hipblaslt rocblas hipfft hiprand hipsparse rccl)
  find_package(${package} REQUIRED)
endforeach()
add_executable(by_hip by_hip.c)
target_link_libraries(by_hip roc::hipblas roc::hipblaslt roc::rocblas hip::hipfft hip::hiprand roc::hipsparse roc::rccl)

find_package(CUDAToolkit REQUIRED)
find_library(NCCL nccl HINTS ${CUDAToolkit_LIBRARY_DIR} REQUIRED)
add_executable(by_cuda by_cuda.c)
target_link_libraries(by_cuda CUDA::cublas CUDA::cublasLt CUDA::cufft CUDA::curand CUDA::cusparse ${NCCL})
