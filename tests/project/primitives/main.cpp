// g++ compiles this, and finds the headers through CMake's targets.
#include <rocrand_version.h>
#include <thrust/rocthrust_version.hpp>

#include <cstdio>

int sum_of_lanes();

int main() { printf("result %d\n", sum_of_lanes()); }
