// What a program can learn about its memory: attributes, ranges, advice, free space, symbols and pools.
// NOT-ON: checked, as freed memory then rests before it counts as free
#include "gate.h"

__device__ int table[5] = {1, 2, 3, 4, 5};

void attributes() {
  char *device, *pinned, *managed, pageable;
  CHECK(hipMalloc(&device, 1000));
  CHECK(hipHostMalloc(&pinned, 1000, hipHostMallocPortable));
  CHECK(hipMallocManaged(&managed, 1000));
  hipPointerAttribute_t it;
  CHECK(hipPointerGetAttributes(&it, device + 999));
  CHECK_THAT(it.type == hipMemoryTypeDevice && it.device == 0 && it.devicePointer == device + 999 && !it.hostPointer);
  CHECK(hipPointerGetAttributes(&it, pinned + 1));
  CHECK_THAT(it.type == hipMemoryTypeHost && it.hostPointer == pinned + 1 &&
             it.allocationFlags == hipHostMallocPortable);
  CHECK(hipPointerGetAttributes(&it, managed));
  CHECK_THAT(it.type == hipMemoryTypeManaged && it.isManaged);
  CHECK(hipPointerGetAttributes(&it, &pageable));
  CHECK_EQ(it.type, hipMemoryTypeUnregistered);

  void *base;
  size_t size;
  CHECK(hipMemGetAddressRange(&base, &size, device + 500));
  CHECK_THAT(base == device && size == 1000);
  CHECK_ERROR(hipMemGetAddressRange(&base, &size, device + 1000), hipErrorNotFound);
  CHECK(hipPointerGetAttribute(&base, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR, managed + 9));
  CHECK_THAT(base == managed);
  hipPointer_attribute host_pointer = HIP_POINTER_ATTRIBUTE_HOST_POINTER;
  void *answer = &base;
  CHECK(hipDrvPointerGetAttributes(1, &host_pointer, &answer, device));
  CHECK_THAT(base == nullptr);
  CHECK_ERROR(hipPointerGetAttribute(&base, host_pointer, device), hipErrorInvalidValue);

  hipArray_t array;
  const hipChannelFormatDesc format = hipCreateChannelDesc<char>();
  CHECK(hipMallocArray(&array, &format, 8, 8));
  CHECK(hipPointerGetAttribute(&it.type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, array));
  CHECK_EQ(it.type, hipMemoryTypeArray);
  CHECK(hipFreeArray(array));
  for (char *pointer : {device, pinned, managed}) CHECK(hipFree(pointer));
}

void advice() {
  const size_t page = 4096;
  char *managed;
  CHECK(hipMallocManaged(&managed, 4 * page));
  auto ask = [&](hipMemRangeAttribute attribute, size_t first, size_t pages) {
    int value;
    CHECK(hipMemRangeGetAttribute(&value, sizeof value, attribute, managed + first * page, pages * page));
    return value;
  };
  CHECK(hipMemAdvise(managed + page, 2 * page, hipMemAdviseSetReadMostly, 0));
  CHECK_EQ(ask(hipMemRangeAttributeReadMostly, 1, 2), 1);
  CHECK_EQ(ask(hipMemRangeAttributeReadMostly, 1, 3), 0);
  CHECK(hipMemAdvise(managed, 4 * page, hipMemAdviseSetAccessedBy, 0));
  CHECK_EQ(ask(hipMemRangeAttributeAccessedBy, 0, 4), 0);
  CHECK_EQ(ask(hipMemRangeAttributeLastPrefetchLocation, 0, 1), hipInvalidDeviceId);
  CHECK(hipMemPrefetchAsync(managed, page, hipCpuDeviceId));
  CHECK_EQ(ask(hipMemRangeAttributeLastPrefetchLocation, 0, 1), hipCpuDeviceId);
  CHECK_ERROR(hipMemPrefetchAsync(managed, 4 * page + 1, 0), hipErrorInvalidValue);
  CHECK(hipFree(managed));

  // Other memory tells only its coherency.
  void *plain;
  int value;
  CHECK(hipMalloc(&plain, page));
  CHECK(hipMemRangeGetAttribute(&value, sizeof value, hipMemRangeAttributeCoherencyMode, plain, page));
  CHECK_EQ(value, hipMemRangeCoherencyModeCoarseGrain);
  CHECK_ERROR(hipMemRangeGetAttribute(&value, sizeof value, hipMemRangeAttributeReadMostly, plain, page),
              hipErrorInvalidValue);
  CHECK_ERROR(hipMemAdvise(plain, page, hipMemAdviseSetReadMostly, 0), hipErrorInvalidValue);
  CHECK(hipFree(plain));
  CHECK(hipHostMalloc(&plain, page, hipHostMallocNonCoherent));
  CHECK(hipMemRangeGetAttribute(&value, sizeof value, hipMemRangeAttributeCoherencyMode, plain, page));
  CHECK_EQ(value, hipMemRangeCoherencyModeCoarseGrain);
  CHECK(hipHostFree(plain));
}

void free_space() {
  size_t before, after, total;
  void *block;
  CHECK(hipMemGetInfo(&before, &total));
  CHECK(hipMalloc(&block, 8 << 20));
  CHECK(hipMemGetInfo(&after, &total));
  CHECK_THAT(before <= total && before - after >= 8 << 20);
  CHECK(hipFree(block));
  CHECK(hipMemGetInfo(&after, &total));
  CHECK_EQ(after, before);
}

void symbols() {
  int two[2] = {30, 40}, all[5];
  size_t size;
  CHECK(hipGetSymbolSize(&size, HIP_SYMBOL(table)));
  CHECK_EQ(size, sizeof all);
  CHECK(hipMemcpyToSymbol(HIP_SYMBOL(table), two, sizeof two, 2 * sizeof(int)));
  CHECK(hipMemcpyFromSymbol(all, HIP_SYMBOL(table), sizeof all));
  CHECK_THAT(all[1] == 2 && all[2] == 30 && all[3] == 40 && all[4] == 5);
  CHECK_ERROR(hipMemcpyToSymbol(HIP_SYMBOL(table), two, sizeof two, 4 * sizeof(int)), hipErrorInvalidValue);
  CHECK_ERROR(hipMemcpyToSymbol(two, two, sizeof two), hipErrorInvalidSymbol);
}

void pools() {
  const size_t size = 1 << 20;
  hipMemPoolProps properties = {hipMemAllocationTypePinned, hipMemHandleTypeNone, {hipMemLocationTypeDevice, 0}};
  properties.maxSize = 2 * size;
  hipMemPool_t pool;
  hipStream_t stream, other;
  CHECK(hipMemPoolCreate(&pool, &properties));
  CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  CHECK(hipStreamCreateWithFlags(&other, hipStreamNonBlocking));
  auto figure = [&](hipMemPoolAttr attribute) {
    uint64_t value;
    CHECK(hipMemPoolGetAttribute(pool, attribute, &value));
    return value;
  };

  // Memory that waits for its free is not given to another stream.
  void *first, *second, *third;
  int *result;
  CHECK(hipHostMalloc(&result, sizeof *result));
  CHECK(hipMallocFromPoolAsync(&first, size, pool, stream));
  CHECK(hipMemsetAsync(first, 1, size, stream));
  {
    Gate gate(stream);
    CHECK(hipMemcpyAsync(result, first, sizeof *result, hipMemcpyDeviceToHost, stream));
    CHECK(hipFreeAsync(first, stream));
    CHECK(hipMallocFromPoolAsync(&second, size, pool, other));
    CHECK(hipMemsetAsync(second, 2, size, other));
    CHECK(hipStreamSynchronize(other));
  }
  CHECK(hipStreamSynchronize(stream));
  CHECK_EQ(*result, 0x01010101);
  CHECK_EQ(figure(hipMemPoolAttrUsedMemCurrent), size);
  CHECK_ERROR(hipMallocFromPoolAsync(&third, size + 1, pool, stream), hipErrorOutOfMemory);

  uint64_t keep_all = UINT64_MAX;
  CHECK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &keep_all));
  CHECK(hipFreeAsync(second, other));
  CHECK(hipStreamSynchronize(other));
  CHECK_THAT(figure(hipMemPoolAttrUsedMemCurrent) == 0 && figure(hipMemPoolAttrReservedMemCurrent) >= size);
  CHECK(hipMemPoolTrimTo(pool, 0));
  CHECK_EQ(figure(hipMemPoolAttrReservedMemCurrent), 0u);
  CHECK(hipMemPoolDestroy(pool));
  CHECK_ERROR(hipMemPoolDestroy(pool), hipErrorInvalidValue);
}

int main() {
  attributes();
  advice();
  free_space();
  symbols();
  pools();
  return pass();
}
