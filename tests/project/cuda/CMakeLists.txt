cmake_minimum_required(VERSION 3.24)
project(drop_in LANGUAGES CXX CUDA)
find_package(CUDAToolkit 12 REQUIRED)

add_library(kernels STATIC launch.cu weight.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "70;80;120")
target_compile_definitions(kernels PRIVATE "FACTORS=6\\,7")
target_compile_options(kernels PRIVATE --extended-lambda -Xcompiler=-Wall,-Werror)

add_executable(app main.cpp)
set_target_properties(app PROPERTIES CUDA_ARCHITECTURES native)
target_link_libraries(app PRIVATE kernels CUDA::cudart_static CUDA::cuda_driver)
