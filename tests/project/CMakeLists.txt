cmake_minimum_required(VERSION 3.21)
project(drop_in LANGUAGES C HIP)
find_package(hip 6.0 REQUIRED)

add_library(scale SHARED scale.hip)
add_executable(with_shared main.c)
target_link_libraries(with_shared PRIVATE scale hip::host)

add_library(chain STATIC bias.hip triple.hip chain.hip unused.hip)
target_compile_options(chain PRIVATE -fgpu-rdc)
target_link_libraries(chain PRIVATE hip::device)
add_executable(with_archive main.c)
target_link_libraries(with_archive PRIVATE chain hip::host)
target_link_options(with_archive PRIVATE -fgpu-rdc)
