cmake_minimum_required(VERSION 3.21)
project(primitives LANGUAGES CXX HIP)
find_package(rocprim 2.13 REQUIRED)
find_package(hipcub REQUIRED)
find_package(rocthrust REQUIRED)
find_package(rocrand REQUIRED)

add_executable(app main.cpp sum.hip)
target_link_libraries(app PRIVATE roc::rocprim hip::hipcub roc::rocthrust roc::rocrand)
