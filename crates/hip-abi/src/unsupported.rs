//! The one list of HIP's functions that only return `hipErrorNotSupported`. The runtime exports them from it, and
//! docs/api-coverage.md is generated from it and the headers.

/// Hands the macro `$then` one `"area", "reason": function function ..;` for each area.
#[macro_export]
macro_rules! unsupported_functions {
    ($then:ident) => {
        $then! {
            "Sharing between processes", "OpenCL cannot pass memory or events to another process":
                hipIpcGetMemHandle hipIpcOpenMemHandle hipIpcCloseMemHandle hipIpcGetEventHandle hipIpcOpenEventHandle
                hipMemPoolExportToShareableHandle hipMemPoolImportFromShareableHandle
                hipMemPoolExportPointer hipMemPoolImportPointer hipMemGetHandleForAddressRange;

            "Graphics interop", "OpenCL imports graphics memory as buffer objects, which have no device address":
                hipImportExternalMemory hipDestroyExternalMemory
                hipExternalMemoryGetMappedBuffer hipExternalMemoryGetMappedMipmappedArray
                hipImportExternalSemaphore hipDestroyExternalSemaphore
                hipSignalExternalSemaphoresAsync hipWaitExternalSemaphoresAsync
                hipGraphAddExternalSemaphoresSignalNode hipGraphAddExternalSemaphoresWaitNode
                hipGraphExternalSemaphoresSignalNodeGetParams hipGraphExternalSemaphoresWaitNodeGetParams
                hipGraphExternalSemaphoresSignalNodeSetParams hipGraphExternalSemaphoresWaitNodeSetParams
                hipGraphExecExternalSemaphoresSignalNodeSetParams hipGraphExecExternalSemaphoresWaitNodeSetParams
                hipGLGetDevices hipGraphicsGLRegisterBuffer hipGraphicsGLRegisterImage hipGraphicsUnregisterResource
                hipGraphicsMapResources hipGraphicsUnmapResources
                hipGraphicsResourceGetMappedPointer hipGraphicsSubResourceGetMappedArray;

            "Virtual memory management", "OpenCL's drivers choose every address themselves":
                hipMemAddressReserve hipMemAddressFree hipMemCreate hipMemRetainAllocationHandle hipMemRelease
                hipMemMap hipMemMapArrayAsync hipMemUnmap hipMemGetAccess hipMemSetAccess
                hipMemGetAllocationGranularity hipMemGetAllocationPropertiesFromHandle
                hipMemExportToShareableHandle hipMemImportFromShareableHandle;

            "Profiler control", "HIP itself no longer implements it":
                hipProfilerStart hipProfilerStop;
        }
    };
}
