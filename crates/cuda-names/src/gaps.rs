//! The one list of CUDA's functions that only answer "not supported". The runtime exports them from it, and
//! docs/cuda-api-coverage.md is generated from it and the headers.

use std::sync::LazyLock;

use crate::{expand, unnumbered};

pub struct Gap {
    pub area: &'static str,
    pub reason: &'static str,
    /// In the notation of the tables.
    functions: &'static str,
}

pub const GAPS: &[Gap] = &[
    Gap {
        area: "Sharing between processes",
        reason: "OpenCL cannot pass memory or events to another process",
        functions: "{cuda,cu}Ipc* {cuda,cu}MemPool{Export,Import}* cuMemGetHandleForAddressRange",
    },
    Gap {
        area: "Graphics interop",
        reason: "OpenCL imports graphics memory as buffer objects, which have no device address",
        functions: "{cuda,cu}{Import,Destroy,Signal,Wait,Graph,GraphAdd,GraphExec,}External* {cuda,cu}{Graphics,GL}*
            {cuda,cu}DeviceGetNvSciSyncAttributes cuDeviceGetLuid",
    },
    Gap {
        area: "Virtual memory management",
        reason: "OpenCL's drivers choose every address themselves",
        functions: "cuMem{Address,Map,Export,Import,GetAllocation}*
            cuMem{Create,Release,Unmap,GetAccess,SetAccess,RetainAllocationHandle} cuMulticast*
            {cuda,cu}{,Mipmapped}ArrayGet{SparseProperties,MemoryRequirements}",
    },
    Gap {
        area: "Hardware since sm_90, and video planes",
        reason: "OpenCL has no clusters, and reaches none of these units",
        functions: "{cuda,cu}OccupancyMax{PotentialClusterSize,ActiveClusters} cuTensorMap*
            cuMemBatchDecompressAsync {cuda,cu}ArrayGetPlane",
    },
    Gap {
        area: "Parts of a device",
        reason: "OpenCL's GPUs cannot be divided",
        functions: "cuGreenCtx* cuDev{Sm,}Resource* cu{Device,Ctx}GetDevResource
            cuCtx{FromGreenCtx,GetExecAffinity,RecordEvent,WaitEvent} cuStreamGetGreenCtx",
    },
    Gap {
        area: "Conditional nodes, and unified functions",
        reason: "The host runs graphs, and a device function has no address",
        functions: "{cuda,cu}GraphConditionalHandleCreate {cuda,cu}LibraryGetUnifiedFunction",
    },
    Gap {
        area: "Services of NVIDIA's driver",
        reason: "OpenCL has nothing like them",
        functions: "{cuda,cu}Logs* cuCoredump* cuCheckpoint* {cuda,cu}GetExportTable
            {cuda,cu}Device{Register,Unregister}AsyncNotification {cudaDevice,cu}FlushGPUDirectRDMAWrites
            {cuda,cu}DeviceGet{Host,P2P}AtomicCapabilities",
    },
    Gap {
        area: "Calls that CUDA deprecated long ago",
        reason: "Each has a successor that works",
        functions: "cuParamSet* cuLaunch{,Grid,GridAsync} cuFuncSet{BlockShape,SharedSize} cuCtx{Attach,Detach}
            cuDeviceGetProperties cuTexRef{Create,Destroy} cuSurfRef* cuModuleGetSurfRef
            cuProfilerInitialize",
    },
    Gap {
        area: "NVRTC's other outputs and its controls",
        reason: "They belong to NVIDIA's compiler",
        functions: "nvrtcGet{LTOIR,OptiXIR}* nvrtc{Get,Set}PCH* nvrtcSetFlowCallback",
    },
];

pub fn gap_of(function: &str) -> Option<&'static Gap> {
    static PATTERNS: LazyLock<Vec<(String, &Gap)>> = LazyLock::new(|| {
        let patterns = |gap: &'static Gap| gap.functions.split_whitespace().flat_map(expand).map(move |it| (it.0, gap));
        GAPS.iter().flat_map(patterns).collect()
    });
    let name = unnumbered(function);
    let covers = |pattern: &str| pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix));
    PATTERNS.iter().find(|(pattern, _)| covers(pattern)).map(|(_, gap)| *gap)
}
