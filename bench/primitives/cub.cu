#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#define API(name) cuda##name
#include "race.h"

int main() {
  race("cub_scan", [](auto &...all) { return cub::DeviceScan::InclusiveSum(all..., kCount); }, host_scan);
  race("cub_sort", [](auto &...all) { return cub::DeviceRadixSort::SortKeys(all..., kCount); }, host_sort);
}
