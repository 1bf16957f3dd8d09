//! Every constant, struct layout and function signature of AMD's and NVIDIA's own headers must be the same in ours.

mod facts;

use std::process::{Command, Stdio};

use facts::Facts;

const OURS: &str = "../../include";

/// The folder that a script fills and prints.
fn installed(script: &str) -> String {
    let install = Command::new(format!("../../scripts/{script}")).stderr(Stdio::inherit()).output().unwrap();
    assert!(install.status.success(), "{script} failed");
    String::from_utf8(install.stdout).unwrap().trim_end().into()
}

/// A fact may hold in any of `ours`. Those that start with one of `excused` are not compared.
fn compare(theirs: &Facts, ours: &[Facts], excused: &[&str], at_least: usize) {
    let compared: Vec<_> = theirs.names().filter(|fact| !excused.iter().any(|it| fact.starts_with(it))).collect();
    let difference = |fact: &&String| {
        let (want, got) = (theirs.value(fact), ours.iter().find_map(|ours| ours.value(fact)));
        (want != got).then(|| format!("{fact}: {got:?}, but the vendor has {want:?}"))
    };
    let differences: Vec<_> = compared.iter().filter_map(difference).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    println!("{} facts compared", compared.len());
    assert!(compared.len() > at_least, "the vendor's headers were not read whole");
}

#[test]
fn hips_are_amds() {
    const EXCUSED: &[&str] = &[
        // Their headers are a release ahead.
        "constant HIP_VERSION",
        // Not meant for programs.
        "constant __",
        "constant GENERIC_GRID_LAUNCH",
        "constant HIP_DEPRECATED_MSG",
        "function __hipGetPCH",
        "function hipApiName",
        // HIP 7.1 declares the option lists with one `*` too many.
        "function hipLibraryLoad",
    ];
    let facts = |include: &str, flag| {
        let headers = ["hip/hip_runtime_api.h", "hip/library_types.h"];
        Facts::of(&headers, ".*/hip/.*", &["-D__HIP_PLATFORM_AMD__", "-I", include, flag])
    };
    let ours = [facts(OURS, "-w"), facts(OURS, "-DHIP_API_PER_THREAD_DEFAULT_STREAM")];
    compare(&facts(&installed("install-amd-headers"), "-w"), &ours, EXCUSED, 2000);
}

#[test]
fn cudas_are_nvidias() {
    compare_cuda("-w", &[]);
}

#[test]
#[ignore = "slow"]
fn cudas_are_nvidias_with_a_stream_for_each_thread() {
    // Their variant of it is an inline function.
    compare_cuda("-DCUDA_API_PER_THREAD_DEFAULT_STREAM", &["function cuGetProcAddress_v2"]);
}

fn compare_cuda(mode: &str, also_excused: &[&str]) {
    const HEADERS: &[&str] =
        &["cuda.h", "cudaProfiler.h", "cuda_runtime_api.h", "cuda_profiler_api.h", "library_types.h"];
    const EXCUSED: &[&str] = &[
        // CUDA 12's members take some of the room.
        "Offset of field: cudaDeviceProp::reserved",
        "type of cudaDeviceProp::reserved",
        // Not meant for programs.
        "constant _",
        "macro CUDARTAPI_CDECL",
        "macro CUDART_DEVICE",
        "constant RESOURCE_ABI",
    ];
    let (theirs, ours) = (installed("install-nvidia-headers") + "/include", format!("{OURS}/cuda"));
    let facts = |flags: &[&str], files| Facts::of(HEADERS, files, flags).with_typedefs().with_macros(HEADERS, flags);
    let theirs = facts(&["-I", &theirs, mode], ".*/(cuda[^/]*|(driver|library|surface|texture)_types)\\.h");
    compare(
        &theirs,
        &[facts(&["-I", &ours, "-I", OURS, mode], ".*/include/.*")],
        &[EXCUSED, also_excused].concat(),
        5000,
    );
}
