//! What `port` changes, what it leaves, and what it reports.

use std::path::Path;

use driver::hipify::{Concern, Options, port};

/// Also checks that a second run changes nothing.
fn ported_with(source: &[u8], name: &str, options: Options) -> Vec<u8> {
    let once = port(source, Path::new(name), options).text;
    assert_eq!(port(&once, Path::new(name), options).changes, []);
    once
}

fn ported(source: &str) -> String {
    String::from_utf8(ported_with(source.as_bytes(), "a.h", Options::default())).unwrap()
}

#[test]
fn names_headers_and_macros_are_ported() {
    for (cuda, hip) in [
        ("cudaMemcpy(a, b, n, cudaMemcpyHostToDevice);", "hipMemcpy(a, b, n, hipMemcpyHostToDevice);"),
        ("CUresult r = cuModuleLoad(&m, path);", "hipError_t r = hipModuleLoad(&m, path);"),
        ("cublasSgemm_v2(h, CUBLAS_OP_N); curandState s;", "hipblasSgemm(h, HIPBLAS_OP_N); hiprandState s;"),
        ("cufftExecC2C(p, a, b, CUFFT_INVERSE)", "hipfftExecC2C(p, a, b, HIPFFT_BACKWARD)"),
        ("__nv_bfloat162 b; __nv_fp8x4_e4m3 f;", "__hip_bfloat162 b; __hip_fp8x4_e4m3 f;"),
        ("# include /**/ <cuda_fp16.h>", "# include /**/ <hip/hip_fp16.h>"),
        ("#include \"cub/block/block_scan.cuh\"", "#include \"hipcub/hipcub.hpp\""),
        ("using namespace cub; cub::Sum cub;", "using namespace hipcub; hipcub::Sum cub;"),
        ("sort(thrust::cuda::par, a, b)", "sort(thrust::hip::par, a, b)"),
        ("#if __CUDACC__ && !defined __CUDA_ARCH__\n", "#if __HIPCC__ && !defined __HIP_DEVICE_COMPILE__\n"),
        ("#define FREE(p) \\\n  cudaFree(p)", "#define FREE(p) \\\n  hipFree(p)"),
        ("#error don't\nf(1'000, '\"', cudaSuccess, '\\'');", "#error don't\nf(1'000, '\"', hipSuccess, '\\'');"),
    ] {
        assert_eq!(ported(cuda), hip);
    }
}

#[test]
fn a_call_gets_the_twin_that_takes_its_arguments() {
    for (cuda, hip) in [
        (
            "cudaEventCreate(&e); cudaEventCreate(&e[f(a, b)], 2);",
            "hipEventCreate(&e); hipEventCreateWithFlags(&e[f(a, b)], 2);",
        ),
        ("cudaGraphInstantiate(&x, g)", "hipGraphInstantiateWithFlags(&x, g, 0)"),
        ("cuGraphInstantiate(&x, g, 1)", "hipGraphInstantiateWithFlags(&x, g, 1)"),
        ("cudaGraphInstantiate(&x, g, 0, 0, 0)", "hipGraphInstantiate(&x, g, 0, 0, 0)"),
        ("cudaGraphGetEdges(g, a, b, nullptr,\r\n &n)", "hipGraphGetEdges(g, a, b, &n)"),
        ("cuCtxCreate(&c, NULL, 0, d)", "hipCtxCreate(&c, 0, d)"),
        ("cudaMemLocation l; cudaMemAdvise(p, n, a, l);", "hipMemLocation l; hipMemAdvise_v2(p, n, a, l);"),
        ("cudaMemPrefetchAsync(p, n, d, s)", "hipMemPrefetchAsync(p, n, d, s)"),
        ("cudaMemPrefetchAsync(p, n, {t, 0}, 0)", "hipMemPrefetchAsync_v2(p, n, {t, 0}, 0)"),
        ("f(cudaEventCreate); cudaGraphInstantiate(&x, g", "f(hipEventCreate); hipGraphInstantiate(&x, g"),
    ] {
        assert_eq!(ported(cuda), hip);
    }
    let with_edges = port(b"cudaGraphGetEdges(g, a, b, edges, &n);", Path::new("a.h"), Options::default());
    assert_eq!(Vec::from_iter(with_edges.findings.iter().map(|it| it.concern)), [Concern::Arguments]);
}

#[test]
fn everything_else_stays() {
    for source in [
        "cudaHelper(cudaMallocWrapper, my_cudaFree, cublasH, CUDA_CHECK, CUBLAS_CHECK, cudaErrorCheck, cudaFreeé);",
        "// cudaMalloc \\\n cudaFree\n/* cudaMalloc */ puts(\"cudaMalloc \\\" cudaFree\");",
        "auto s = R\"x(\" )\" cudaMalloc\n)x\"; /* cudaFree",
        "#include \"cudaMalloc.h\"\n#include <my/cuda.h>\n",
        "#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600\n",
        "friend S &operator<<<T<U<V>>>(S &);",
    ] {
        assert_eq!(ported(source), source);
    }
    assert_eq!(
        ported("{ cudaError_t cudaError = f(); g(cudaError); }"),
        "{ hipError_t cudaError = f(); g(cudaError); }"
    );
}

#[test]
fn line_ends_and_encodings_survive() {
    let source = b"\xef\xbb\xbf// caf\xe9\r\n__global__ void k();\r\ncudaEvent_t e;";
    let expected = b"\xef\xbb\xbf#include <hip/hip_runtime.h>\r\n// caf\xe9\r\n__global__ void k();\r\nhipEvent_t e;";
    assert_eq!(ported_with(source, "a.cu", Options::default()), expected);
}

#[test]
fn the_runtime_header_is_added_where_nvcc_supplied_it() {
    let added =
        |source: &str, name| ported_with(source.as_bytes(), name, Options::default()).starts_with(b"#include <hip/");
    assert!(added("cudaFree(0);", "a.cu") && added("__global__ void k();", "a.h"));
    assert!(
        !added("cudaFree(0);", "a.cpp")
            && !added("int x;", "a.cu")
            && !added("\n#include <cuda.h>\nk<<<1, 1>>>();", "a.cu")
    );
}

#[test]
fn launches_are_kept_or_made_calls() {
    let launch = |source: &str, launch_calls| {
        let text = String::from_utf8(ported_with(source.as_bytes(), "a.cu", Options { launch_calls })).unwrap();
        text.split_once('\n').unwrap().1.to_owned()
    };
    assert_eq!(launch("k << <n >> 5, 32 >> > (a);", false), "k <<<n >> 5, 32 >>> (a);");
    assert_eq!(launch("k<<<dim3(1, 2), 32>>>();", true), "hipLaunchKernelGGL(k, dim3(1, 2), 32, 0, 0);");
    assert_eq!(
        launch("if (x) ns::k<A<B>, (1 > 2)><<<g, b, 0, cudaStreamLegacy>>>(a, b);", true),
        "if (x) hipLaunchKernelGGL(HIP_KERNEL_NAME(ns::k<A<B>, (1 > 2)>), g, b, 0, hipStreamLegacy, a, b);"
    );
    assert_eq!(launch("table[i]<<<1, 1>>>();", true), "table[i]<<<1, 1>>>();");
}

#[test]
fn what_needs_a_person_is_reported_with_its_line() {
    for (line, concern) in [
        ("cudaInitDevice(a, b, c);", Some(Concern::NoTwin)),
        ("#include <mma.h>", Some(Concern::NoTwin)),
        ("x = __dp4a(a, b, c);", Some(Concern::NoTwin)),
        ("#if __CUDA_ARCH__ >= 800", Some(Concern::Architecture)),
        ("asm volatile(\"mov.u32 %0, %%laneid;\" : \"=r\"(x));", Some(Concern::Assembly)),
        ("#define WARP_SIZE 32", Some(Concern::WarpSize)),
        ("int lane = threadIdx.x & 31;", Some(Concern::WarpSize)),
        ("v = __shfl_down_sync(0xFFFFFFFF, v, 1);", Some(Concern::WarpMask)),
        ("#define GPU(name) cuda##name", Some(Concern::PastedName)),
        ("float4 v{1};", Some(Concern::SingleInitialiser)),
        ("asm volatile(\"\" ::: \"memory\"); float4 v{1, 2, 3, 4}; int tile = 32; cudaHelper();", None),
    ] {
        let findings =
            port(format!("/*\r\n*/\r\n{line}\r\n").as_bytes(), Path::new("a.cu"), Options::default()).findings;
        let found: Vec<_> = findings.iter().map(|finding| (finding.line, finding.concern)).collect();
        assert_eq!(found, Vec::from_iter(concern.map(|concern| (3, concern))), "{line}");
    }
}

#[test]
fn a_file_cut_off_anywhere_is_still_ported() {
    let source =
        b"#include <cuda.h>\n#if __CUDA_ARCH__\nn::k<T><<<1e+1, '\\''>>>(R\"x(a)x\", \"\\\\\"); asm(/*c*/ // \\\r\n";
    for end in 0..source.len() {
        for part in [&source[..end], &source[end..]] {
            ported_with(part, "a.cu", Options { launch_calls: true });
        }
    }
}
