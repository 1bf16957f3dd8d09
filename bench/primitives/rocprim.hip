#include <hip/hip_runtime.h>

#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/device/device_scan.hpp>

#define API(name) hip##name
#include "race.h"

int main() {
  race("rocprim_scan", [](auto &...all) { return rocprim::inclusive_scan(all..., kCount); }, host_scan);
  race("rocprim_sort", [](auto &...all) { return rocprim::radix_sort_keys(all..., kCount); }, host_sort);
}
