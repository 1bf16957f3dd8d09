// Graphs: their structure, instantiation and launch; user objects.
#pragma once

#include "errors.h"

typedef enum hipGraphInstantiateFlags {
  hipGraphInstantiateFlagAutoFreeOnLaunch = 1,
  hipGraphInstantiateFlagUpload = 2,
  hipGraphInstantiateFlagDeviceLaunch = 4,
  hipGraphInstantiateFlagUseNodePriority = 8,
} hipGraphInstantiateFlags;

typedef enum hipGraphInstantiateResult {
  hipGraphInstantiateSuccess = 0,
  hipGraphInstantiateError = 1,
  hipGraphInstantiateInvalidStructure = 2,
  hipGraphInstantiateNodeOperationNotSupported = 3,
  hipGraphInstantiateMultipleDevicesNotSupported = 4,
} hipGraphInstantiateResult;

typedef enum hipGraphExecUpdateResult {
  hipGraphExecUpdateSuccess = 0x0,
  hipGraphExecUpdateError = 0x1,
  hipGraphExecUpdateErrorTopologyChanged = 0x2,
  hipGraphExecUpdateErrorNodeTypeChanged = 0x3,
  hipGraphExecUpdateErrorFunctionChanged = 0x4,
  hipGraphExecUpdateErrorParametersChanged = 0x5,
  hipGraphExecUpdateErrorNotSupported = 0x6,
  hipGraphExecUpdateErrorUnsupportedFunctionChange = 0x7,
} hipGraphExecUpdateResult;

enum hipGraphDebugDotFlags {
  hipGraphDebugDotFlagsVerbose = 1 << 0,
  hipGraphDebugDotFlagsKernelNodeParams = 1 << 2,
  hipGraphDebugDotFlagsMemcpyNodeParams = 1 << 3,
  hipGraphDebugDotFlagsMemsetNodeParams = 1 << 4,
  hipGraphDebugDotFlagsHostNodeParams = 1 << 5,
  hipGraphDebugDotFlagsEventNodeParams = 1 << 6,
  hipGraphDebugDotFlagsExtSemasSignalNodeParams = 1 << 7,
  hipGraphDebugDotFlagsExtSemasWaitNodeParams = 1 << 8,
  hipGraphDebugDotFlagsKernelNodeAttributes = 1 << 9,
  hipGraphDebugDotFlagsHandles = 1 << 10,
};

typedef enum hipGraphMemAttributeType {
  hipGraphMemAttrUsedMemCurrent = 0,
  hipGraphMemAttrUsedMemHigh,
  hipGraphMemAttrReservedMemCurrent,
  hipGraphMemAttrReservedMemHigh,
} hipGraphMemAttributeType;

typedef enum hipUserObjectFlags {
  hipUserObjectNoDestructorSync = 0x1,
} hipUserObjectFlags;

typedef enum hipUserObjectRetainFlags {
  hipGraphUserObjectMove = 0x1,
} hipUserObjectRetainFlags;

typedef struct hipGraphInstantiateParams {
  hipGraphNode_t errNode_out;
  unsigned long long flags;
  hipGraphInstantiateResult result_out;
  hipStream_t uploadStream;
} hipGraphInstantiateParams;

__HIPSPV_API hipError_t hipGraphCreate(hipGraph_t *graph, unsigned flags);
__HIPSPV_API hipError_t hipGraphDestroy(hipGraph_t graph);
__HIPSPV_API hipError_t hipGraphClone(hipGraph_t *clone, hipGraph_t original);
__HIPSPV_API hipError_t hipGraphNodeFindInClone(hipGraphNode_t *node, hipGraphNode_t original, hipGraph_t clone);
__HIPSPV_API hipError_t hipGraphDestroyNode(hipGraphNode_t node);
__HIPSPV_API hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to,
                                                size_t count);
__HIPSPV_API hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                                                   const hipGraphNode_t *to, size_t count);
__HIPSPV_API hipError_t hipGraphDebugDotPrint(hipGraph_t graph, const char *path, unsigned flags);

// With a null list these only count. Otherwise `count` holds the list's capacity first, and its length afterwards.
__HIPSPV_API hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count);
__HIPSPV_API hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count);
__HIPSPV_API hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to, size_t *count);
__HIPSPV_API hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count);
__HIPSPV_API hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count);

__HIPSPV_API hipError_t hipGraphInstantiate(hipGraphExec_t *exec, hipGraph_t graph, hipGraphNode_t *errorNode,
                                            char *log, size_t logCapacity);
__HIPSPV_API hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *exec, hipGraph_t graph, unsigned long long flags);
__HIPSPV_API hipError_t hipGraphInstantiateWithParams(hipGraphExec_t *exec, hipGraph_t graph,
                                                      hipGraphInstantiateParams *params);
__HIPSPV_API hipError_t hipGraphExecDestroy(hipGraphExec_t exec);
__HIPSPV_API hipError_t hipGraphExecGetFlags(hipGraphExec_t exec, unsigned long long *flags);
__HIPSPV_API hipError_t hipGraphExecUpdate(hipGraphExec_t exec, hipGraph_t graph, hipGraphNode_t *errorNode,
                                           hipGraphExecUpdateResult *result);
__HIPSPV_API hipError_t hipGraphNodeGetEnabled(hipGraphExec_t exec, hipGraphNode_t node, unsigned *enabled);
__HIPSPV_API hipError_t hipGraphNodeSetEnabled(hipGraphExec_t exec, hipGraphNode_t node, unsigned enabled);
__HIPSPV_API hipError_t hipGraphUpload(hipGraphExec_t exec, hipStream_t stream);
__HIPSPV_API hipError_t hipGraphLaunch(hipGraphExec_t exec, hipStream_t stream);

__HIPSPV_API hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void *value);
__HIPSPV_API hipError_t hipDeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void *value);
__HIPSPV_API hipError_t hipDeviceGraphMemTrim(int device);

// A user object ties the life of the program's own data to that of graphs.
__HIPSPV_API hipError_t hipUserObjectCreate(hipUserObject_t *object, void *data, hipHostFn_t destroy,
                                            unsigned references, unsigned flags);
__HIPSPV_API hipError_t hipUserObjectRetain(hipUserObject_t object, unsigned count __HIPSPV_DEFAULT(1));
__HIPSPV_API hipError_t hipUserObjectRelease(hipUserObject_t object, unsigned count __HIPSPV_DEFAULT(1));
__HIPSPV_API hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object,
                                                 unsigned count __HIPSPV_DEFAULT(1),
                                                 unsigned flags __HIPSPV_DEFAULT(0));
__HIPSPV_API hipError_t hipGraphReleaseUserObject(hipGraph_t graph, hipUserObject_t object,
                                                  unsigned count __HIPSPV_DEFAULT(1));
