// What only NVIDIA's hardware and driver have, and calls that CUDA gave up. None of these functions is supported.
#pragma once

#include "contexts.h"
#include "graph_nodes.h"
#include "launches.h"

#define CU_TENSOR_MAP_NUM_QWORDS 16

#define CU_PARAM_TR_DEFAULT -1

typedef enum CUasyncNotificationType_enum {
  CU_ASYNC_NOTIFICATION_TYPE_OVER_BUDGET = 1,
} CUasyncNotificationType;

typedef struct CUasyncNotificationInfo_st {
  CUasyncNotificationType type;
  union {
    struct {
      unsigned long long bytesOverBudget;
    } overBudget;
  } info;
} CUasyncNotificationInfo;
typedef void (*CUasyncCallback)(CUasyncNotificationInfo *, void *, CUasyncCallbackHandle);

typedef struct CUdevprop_st {
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], sharedMemPerBlock, totalConstantMemory;
  int SIMDWidth, memPitch, regsPerBlock, clockRate, textureAlign;
} CUdevprop_v1;
typedef CUdevprop_v1 CUdevprop;

typedef enum CUatomicOperation_enum {
  CU_ATOMIC_OPERATION_INTEGER_ADD = 0,
  CU_ATOMIC_OPERATION_INTEGER_MIN = 1,
  CU_ATOMIC_OPERATION_INTEGER_MAX = 2,
  CU_ATOMIC_OPERATION_INTEGER_INCREMENT = 3,
  CU_ATOMIC_OPERATION_INTEGER_DECREMENT = 4,
  CU_ATOMIC_OPERATION_AND = 5,
  CU_ATOMIC_OPERATION_OR = 6,
  CU_ATOMIC_OPERATION_XOR = 7,
  CU_ATOMIC_OPERATION_EXCHANGE = 8,
  CU_ATOMIC_OPERATION_CAS = 9,
  CU_ATOMIC_OPERATION_FLOAT_ADD = 10,
  CU_ATOMIC_OPERATION_FLOAT_MIN = 11,
  CU_ATOMIC_OPERATION_FLOAT_MAX = 12,
  CU_ATOMIC_OPERATION_MAX = 13,
} CUatomicOperation;

typedef enum CUatomicOperationCapability_enum {
  CU_ATOMIC_CAPABILITY_SIGNED = 0x1,
  CU_ATOMIC_CAPABILITY_UNSIGNED = 0x2,
  CU_ATOMIC_CAPABILITY_REDUCTION = 0x4,
  CU_ATOMIC_CAPABILITY_SCALAR_32 = 0x8,
  CU_ATOMIC_CAPABILITY_SCALAR_64 = 0x10,
  CU_ATOMIC_CAPABILITY_SCALAR_128 = 0x20,
  CU_ATOMIC_CAPABILITY_VECTOR_32x4 = 0x40,
} CUatomicOperationCapability;

typedef struct __attribute__((aligned(128))) CUtensorMap_st {
  cuuint64_t opaque[16];
} CUtensorMap;

typedef enum CUtensorMapDataType_enum {
  CU_TENSOR_MAP_DATA_TYPE_UINT8 = 0,
  CU_TENSOR_MAP_DATA_TYPE_UINT16 = 1,
  CU_TENSOR_MAP_DATA_TYPE_UINT32 = 2,
  CU_TENSOR_MAP_DATA_TYPE_INT32 = 3,
  CU_TENSOR_MAP_DATA_TYPE_UINT64 = 4,
  CU_TENSOR_MAP_DATA_TYPE_INT64 = 5,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT16 = 6,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT32 = 7,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT64 = 8,
  CU_TENSOR_MAP_DATA_TYPE_BFLOAT16 = 9,
  CU_TENSOR_MAP_DATA_TYPE_FLOAT32_FTZ = 10,
  CU_TENSOR_MAP_DATA_TYPE_TFLOAT32 = 11,
  CU_TENSOR_MAP_DATA_TYPE_TFLOAT32_FTZ = 12,
  CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN8B = 13,
  CU_TENSOR_MAP_DATA_TYPE_16U4_ALIGN16B = 14,
  CU_TENSOR_MAP_DATA_TYPE_16U6_ALIGN16B = 15,
} CUtensorMapDataType;

typedef enum CUtensorMapInterleave_enum {
  CU_TENSOR_MAP_INTERLEAVE_NONE = 0,
  CU_TENSOR_MAP_INTERLEAVE_16B = 1,
  CU_TENSOR_MAP_INTERLEAVE_32B = 2,
} CUtensorMapInterleave;

typedef enum CUtensorMapSwizzle_enum {
  CU_TENSOR_MAP_SWIZZLE_NONE = 0,
  CU_TENSOR_MAP_SWIZZLE_32B = 1,
  CU_TENSOR_MAP_SWIZZLE_64B = 2,
  CU_TENSOR_MAP_SWIZZLE_128B = 3,
  CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B = 4,
  CU_TENSOR_MAP_SWIZZLE_128B_ATOM_32B_FLIP_8B = 5,
  CU_TENSOR_MAP_SWIZZLE_128B_ATOM_64B = 6,
} CUtensorMapSwizzle;

typedef enum CUtensorMapL2promotion_enum {
  CU_TENSOR_MAP_L2_PROMOTION_NONE = 0,
  CU_TENSOR_MAP_L2_PROMOTION_L2_64B = 1,
  CU_TENSOR_MAP_L2_PROMOTION_L2_128B = 2,
  CU_TENSOR_MAP_L2_PROMOTION_L2_256B = 3,
} CUtensorMapL2promotion;

typedef enum CUtensorMapFloatOOBfill_enum {
  CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE = 0,
  CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA = 1,
} CUtensorMapFloatOOBfill;

typedef enum CUtensorMapIm2ColWideMode_enum {
  CU_TENSOR_MAP_IM2COL_WIDE_MODE_W = 0,
  CU_TENSOR_MAP_IM2COL_WIDE_MODE_W128 = 1,
} CUtensorMapIm2ColWideMode;

typedef enum CUprocessState_enum {
  CU_PROCESS_STATE_RUNNING = 0,
  CU_PROCESS_STATE_LOCKED = 1,
  CU_PROCESS_STATE_CHECKPOINTED = 2,
  CU_PROCESS_STATE_FAILED = 3,
} CUprocessState;

typedef struct CUcheckpointLockArgs_st {
  unsigned timeoutMs, reserved0;
  cuuint64_t reserved1[7];
} CUcheckpointLockArgs;

typedef struct CUcheckpointCheckpointArgs_st {
  cuuint64_t reserved[8];
} CUcheckpointCheckpointArgs;

typedef struct CUcheckpointGpuPair_st {
  CUuuid oldUuid, newUuid;
} CUcheckpointGpuPair;

typedef struct CUcheckpointRestoreArgs_st {
  CUcheckpointGpuPair *gpuPairs;
  unsigned gpuPairsCount;
  char reserved[44];
  cuuint64_t reserved1;
} CUcheckpointRestoreArgs;

typedef struct CUcheckpointUnlockArgs_st {
  cuuint64_t reserved[8];
} CUcheckpointUnlockArgs;

typedef enum CUmemDecompressAlgorithm_enum {
  CU_MEM_DECOMPRESS_UNSUPPORTED = 0x0,
  CU_MEM_DECOMPRESS_ALGORITHM_DEFLATE = 0x1,
  CU_MEM_DECOMPRESS_ALGORITHM_SNAPPY = 0x2,
  CU_MEM_DECOMPRESS_ALGORITHM_LZ4 = 0x4,
} CUmemDecompressAlgorithm;

typedef struct CUmemDecompressParams_st {
  size_t srcNumBytes, dstNumBytes;
  cuuint32_t *dstActBytes;
  const void *src;
  void *dst;
  CUmemDecompressAlgorithm algo;
  unsigned char padding[20];
} CUmemDecompressParams;

typedef enum CUcoredumpSettings_enum {
  CU_COREDUMP_ENABLE_ON_EXCEPTION = 1,
  CU_COREDUMP_TRIGGER_HOST = 2,
  CU_COREDUMP_LIGHTWEIGHT = 3,
  CU_COREDUMP_ENABLE_USER_TRIGGER = 4,
  CU_COREDUMP_FILE = 5,
  CU_COREDUMP_PIPE = 6,
  CU_COREDUMP_GENERATION_FLAGS = 7,
  CU_COREDUMP_MAX = 8,
} CUcoredumpSettings;

typedef enum CUCoredumpGenerationFlags {
  CU_COREDUMP_DEFAULT_FLAGS = 0,
  CU_COREDUMP_SKIP_NONRELOCATED_ELF_IMAGES = 1,
  CU_COREDUMP_SKIP_GLOBAL_MEMORY = 2,
  CU_COREDUMP_SKIP_SHARED_MEMORY = 4,
  CU_COREDUMP_SKIP_LOCAL_MEMORY = 8,
  CU_COREDUMP_SKIP_ABORT = 16,
  CU_COREDUMP_SKIP_CONSTBANK_MEMORY = 32,
  CU_COREDUMP_LIGHTWEIGHT_FLAGS = 47,
} CUCoredumpGenerationFlags;

typedef enum {
  CU_GREEN_CTX_DEFAULT_STREAM = 1,
} CUgreenCtxCreate_flags;

typedef enum {
  CU_DEV_SM_RESOURCE_SPLIT_IGNORE_SM_COSCHEDULING = 1,
  CU_DEV_SM_RESOURCE_SPLIT_MAX_POTENTIAL_CLUSTER_SIZE = 2,
} CUdevSmResourceSplit_flags;

typedef enum {
  CU_DEV_RESOURCE_TYPE_INVALID = 0,
  CU_DEV_RESOURCE_TYPE_SM = 1,
} CUdevResourceType;

typedef struct CUdevSmResource_st {
  unsigned smCount, minSmPartitionSize, smCoscheduledAlignment;
} CUdevSmResource;

typedef struct CUdevResource_st {
  CUdevResourceType type;
  unsigned char _internal_padding[92];
  union {
    CUdevSmResource sm;
    unsigned char _oversize[48];
  };
} CUdevResource_v1;
typedef CUdevResource_v1 CUdevResource;

typedef enum CUlogLevel_enum {
  CU_LOG_LEVEL_ERROR = 0,
  CU_LOG_LEVEL_WARNING = 1,
} CUlogLevel;
typedef void (*CUlogsCallback)(void *, CUlogLevel, char *, size_t);

typedef unsigned CUlogIterator;

__HIPSPV_API CUresult cuArrayGetPlane(CUarray *, CUarray, unsigned);
__HIPSPV_API CUresult cuCheckpointProcessCheckpoint(int, CUcheckpointCheckpointArgs *);
__HIPSPV_API CUresult cuCheckpointProcessGetRestoreThreadId(int, int *);
__HIPSPV_API CUresult cuCheckpointProcessGetState(int, CUprocessState *);
__HIPSPV_API CUresult cuCheckpointProcessLock(int, CUcheckpointLockArgs *);
__HIPSPV_API CUresult cuCheckpointProcessRestore(int, CUcheckpointRestoreArgs *);
__HIPSPV_API CUresult cuCheckpointProcessUnlock(int, CUcheckpointUnlockArgs *);
__HIPSPV_API CUresult cuCoredumpGetAttribute(CUcoredumpSettings, void *, size_t *);
__HIPSPV_API CUresult cuCoredumpGetAttributeGlobal(CUcoredumpSettings, void *, size_t *);
__HIPSPV_API CUresult cuCoredumpSetAttribute(CUcoredumpSettings, void *, size_t *);
__HIPSPV_API CUresult cuCoredumpSetAttributeGlobal(CUcoredumpSettings, void *, size_t *);
__HIPSPV_API CUresult cuCtxAttach(CUcontext *, unsigned);
__HIPSPV_API CUresult cuCtxDetach(CUcontext);
__HIPSPV_API CUresult cuCtxFromGreenCtx(CUcontext *, CUgreenCtx);
__HIPSPV_API CUresult cuCtxGetDevResource(CUcontext, CUdevResource *, CUdevResourceType);
__HIPSPV_API CUresult cuCtxGetExecAffinity(CUexecAffinityParam *, CUexecAffinityType);
__HIPSPV_API CUresult cuCtxRecordEvent(CUcontext, CUevent);
__HIPSPV_API CUresult cuCtxWaitEvent(CUcontext, CUevent);
__HIPSPV_API CUresult cuDevResourceGenerateDesc(CUdevResourceDesc *, CUdevResource *, unsigned);
__HIPSPV_API CUresult cuDevSmResourceSplitByCount(CUdevResource *, unsigned *, const CUdevResource *, CUdevResource *,
                                                  unsigned, unsigned);
__HIPSPV_API CUresult cuDeviceGetDevResource(CUdevice, CUdevResource *, CUdevResourceType);
__HIPSPV_API CUresult cuDeviceGetHostAtomicCapabilities(unsigned *, const CUatomicOperation *, unsigned, CUdevice);
__HIPSPV_API CUresult cuDeviceGetP2PAtomicCapabilities(unsigned *, const CUatomicOperation *, unsigned, CUdevice,
                                                       CUdevice);
__HIPSPV_API CUresult cuDeviceGetProperties(CUdevprop *, CUdevice);
__HIPSPV_API CUresult cuDeviceRegisterAsyncNotification(CUdevice, CUasyncCallback, void *, CUasyncCallbackHandle *);
__HIPSPV_API CUresult cuDeviceUnregisterAsyncNotification(CUdevice, CUasyncCallbackHandle);
__HIPSPV_API CUresult cuFlushGPUDirectRDMAWrites(CUflushGPUDirectRDMAWritesTarget, CUflushGPUDirectRDMAWritesScope);
__HIPSPV_API CUresult cuFuncSetBlockShape(CUfunction, int, int, int);
__HIPSPV_API CUresult cuFuncSetSharedSize(CUfunction, unsigned);
__HIPSPV_API CUresult cuGetExportTable(const void **, const CUuuid *);
__HIPSPV_API CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *, CUgraph, CUcontext, unsigned,
                                                     unsigned);
__HIPSPV_API CUresult cuGreenCtxCreate(CUgreenCtx *, CUdevResourceDesc, CUdevice, unsigned);
__HIPSPV_API CUresult cuGreenCtxDestroy(CUgreenCtx);
__HIPSPV_API CUresult cuGreenCtxGetDevResource(CUgreenCtx, CUdevResource *, CUdevResourceType);
__HIPSPV_API CUresult cuGreenCtxGetId(CUgreenCtx, unsigned long long *);
__HIPSPV_API CUresult cuGreenCtxRecordEvent(CUgreenCtx, CUevent);
__HIPSPV_API CUresult cuGreenCtxStreamCreate(CUstream *, CUgreenCtx, unsigned, int);
__HIPSPV_API CUresult cuGreenCtxWaitEvent(CUgreenCtx, CUevent);
__HIPSPV_API CUresult cuLaunch(CUfunction);
__HIPSPV_API CUresult cuLaunchGrid(CUfunction, int, int);
__HIPSPV_API CUresult cuLaunchGridAsync(CUfunction, int, int, CUstream);
__HIPSPV_API CUresult cuLibraryGetUnifiedFunction(void **, CUlibrary, const char *);
__HIPSPV_API CUresult cuLogsCurrent(CUlogIterator *, unsigned);
__HIPSPV_API CUresult cuLogsDumpToFile(CUlogIterator *, const char *, unsigned);
__HIPSPV_API CUresult cuLogsDumpToMemory(CUlogIterator *, char *, size_t *, unsigned);
__HIPSPV_API CUresult cuLogsRegisterCallback(CUlogsCallback, void *, CUlogsCallbackHandle *);
__HIPSPV_API CUresult cuLogsUnregisterCallback(CUlogsCallbackHandle);
__HIPSPV_API CUresult cuMemBatchDecompressAsync(CUmemDecompressParams *, size_t, unsigned, size_t *, CUstream);
__HIPSPV_API CUresult cuModuleGetSurfRef(CUsurfref *, CUmodule, const char *);
__HIPSPV_API CUresult cuOccupancyMaxActiveClusters(int *, CUfunction, const CUlaunchConfig *);
__HIPSPV_API CUresult cuOccupancyMaxPotentialClusterSize(int *, CUfunction, const CUlaunchConfig *);
__HIPSPV_API CUresult cuParamSetSize(CUfunction, unsigned);
__HIPSPV_API CUresult cuParamSetTexRef(CUfunction, int, CUtexref);
__HIPSPV_API CUresult cuParamSetf(CUfunction, int, float);
__HIPSPV_API CUresult cuParamSeti(CUfunction, int, unsigned);
__HIPSPV_API CUresult cuParamSetv(CUfunction, int, void *, unsigned);
__HIPSPV_API CUresult cuProfilerInitialize(const char *, const char *, CUoutput_mode);
__HIPSPV_API CUresult cuStreamGetGreenCtx(CUstream, CUgreenCtx *);
__HIPSPV_API CUresult cuSurfRefGetArray(CUarray *, CUsurfref);
__HIPSPV_API CUresult cuSurfRefSetArray(CUsurfref, CUarray, unsigned);
__HIPSPV_API CUresult cuTensorMapEncodeIm2col(CUtensorMap *, CUtensorMapDataType, cuuint32_t, void *,
                                              const cuuint64_t *, const cuuint64_t *, const int *, const int *,
                                              cuuint32_t, cuuint32_t, const cuuint32_t *, CUtensorMapInterleave,
                                              CUtensorMapSwizzle, CUtensorMapL2promotion, CUtensorMapFloatOOBfill);
__HIPSPV_API CUresult cuTensorMapEncodeIm2colWide(CUtensorMap *, CUtensorMapDataType, cuuint32_t, void *,
                                                  const cuuint64_t *, const cuuint64_t *, int, int, cuuint32_t,
                                                  cuuint32_t, const cuuint32_t *, CUtensorMapInterleave,
                                                  CUtensorMapIm2ColWideMode, CUtensorMapSwizzle, CUtensorMapL2promotion,
                                                  CUtensorMapFloatOOBfill);
__HIPSPV_API CUresult cuTensorMapEncodeTiled(CUtensorMap *, CUtensorMapDataType, cuuint32_t, void *, const cuuint64_t *,
                                             const cuuint64_t *, const cuuint32_t *, const cuuint32_t *,
                                             CUtensorMapInterleave, CUtensorMapSwizzle, CUtensorMapL2promotion,
                                             CUtensorMapFloatOOBfill);
__HIPSPV_API CUresult cuTensorMapReplaceAddress(CUtensorMap *, void *);
__HIPSPV_API CUresult cuTexRefCreate(CUtexref *);
__HIPSPV_API CUresult cuTexRefDestroy(CUtexref);
