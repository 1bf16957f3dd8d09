//! hipspv-cc on the flags that Makefiles give it, and on bad input.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use anyhow::{Context, Result};
use conformance::{Project, Run, checkout, hipspv};

#[test]
fn sources_in_c_and_hip_build_with_hipccs_flags() -> Result<()> {
    let project = Project::new()?;
    let flags = "-std=c++17 -Wall -Werror -g -fPIE -pthread -fopenmp-simd -march=native --offload-arch=gfx90a -munsafe-fp-atomics";
    assert_eq!(project.cc(&format!("{flags} -c scale.hip main.c")).succeeds()?.text(), "");
    assert_eq!(project.cc(&format!("{flags} -x hip scale.o main.o -lamdhip64 -lm")).succeeds()?.text(), "");
    project.prints("a.out", "result 42")
}

#[test]
fn the_host_compilers_warnings_pass_over_device_functions() -> Result<()> {
    let project = Project::new()?;
    let source = "
        __global__ void kernel(int in_kernel) {}
        __device__ bool less(int in_kernel, unsigned limit) { return in_kernel < limit; }
        struct Member { __device__ bool less(int in_kernel, unsigned limit) { return in_kernel < limit; } };
        __device__ int in_kernel() {
        #ifdef __CUDA_ARCH__
            return 1;
        #endif
        }
        __device__ void compare(int mistaken) { mistaken == 1; }
        int table[2][2] = {1, 2, 3, 4};;
        bool function(int on_host, int index, unsigned limit) { return index < limit; }";
    project.write("idle.cu", source)?;
    let text = project.cc("-Xcompiler -Wall,-Wextra,-Wextra-semi -c idle.cu").succeeds()?.text();
    let kinds = Vec::from_iter(text.lines().filter_map(|line| line.split_once(" [-W")?.1.strip_suffix(']')));
    assert_eq!(kinds, ["unused-parameter", "sign-compare", "unused-comparison"], "{text}");
    assert!(text.contains("'on_host'") && !text.contains("in_kernel"), "{text}");
    Ok(())
}

#[test]
fn a_deduction_guide_may_have_an_execution_space() -> Result<()> {
    let project = Project::new()?;
    project.write(
        "guide.cu",
        "template <class T> struct Box { T held; };\ntemplate <class T> __host__ __device__ Box(T) -> Box<T>;",
    )?;
    project.cc("-std=c++17 -Werror -c guide.cu").succeeds().map(drop)
}

#[test]
fn a_file_gives_the_same_code_however_it_was_saved() -> Result<()> {
    let project = Project::new()?;
    let source = String::from_utf8(project.read("scale.hip")?)?.replace('\n', "\r\n");
    project.write(
        OsStr::from_bytes(b"gr\xf6\xdfer file.cpp"),
        [b"\xef\xbb\xbf// \xa9 \xe9\r\n", source.as_bytes()].concat(),
    )?;
    project.write("flags", b"\xef\xbb\xbf--genco\r\n\"gr\xf6\xdfer file.cpp\"\r\n-o 'messy out'\r\n")?;
    project.cc("@flags").succeeds()?;
    project.cc("--genco scale.hip").succeeds()?;
    // The tables of lines differ, as the files' names do.
    let code = |file| hipspv().args(["inspect", "--stored"]).arg(project.path(file)).succeeds().map(|it| it.stdout);
    assert_eq!(code("messy out")?, code("scale.hipfb")?);
    Ok(())
}

#[test]
fn both_passes_optimise_unless_told_not_to() -> Result<()> {
    let project = Project::new()?;
    project.write("level.cpp", "#if defined(__OPTIMIZE__) != WANTED || defined(NDEBUG)\n#error\n#endif\n")?;
    project.cc("-fsyntax-only level.cpp -DWANTED=1").succeeds()?;
    project.cc("-fsyntax-only level.cpp -DWANTED=0 -O2 -O0").succeeds().map(drop)
}

#[test]
fn each_dialect_gets_its_own_thrust() -> Result<()> {
    let (project, thrust) = (Project::new()?, "#include <thrust/version.h>\n");
    let (amd, nvidia) = ("/rocthrust/thrust/version.h", "/cccl/thrust/version.h");
    for (name, source, expected) in [
        ("a.cpp", thrust.into(), amd),
        ("a.cu", thrust.into(), nvidia),
        ("a.cu", format!("{thrust}#include <cuda_runtime.h>"), nvidia),
        ("a.cu", format!("{thrust}#include <hip/hip_runtime.h>"), amd),
        ("a.cu", format!("#include <hipcub/config.hpp>\n{thrust}"), amd),
        ("a.cu", format!("{thrust}auto policy = thrust::hip::par;"), amd),
        ("a.cu", format!("{thrust}int hipJoint = cudaSuccess;"), nvidia),
    ] {
        project.write(name, &source)?;
        // Builds for either vendor name the toolkit's headers.
        let mut list = project.cc(&format!("-M --offload-host-only {name} -I"));
        list.arg(checkout().join("include")).succeeds()?.says([expected]).context(source)?;
    }
    Ok(())
}

#[test]
fn dependencies_name_the_headers_of_both_passes() -> Result<()> {
    let project = Project::new()?;
    fs::create_dir(project.path("out"))?;
    project.cc("-c scale.hip -MMD -MP -o out/scale.o").succeeds()?;
    assert_eq!(project.read("out/scale.d")?, b"out/scale.o: scale.hip \\\n  factor.h\nfactor.h:\n");
    assert_eq!(project.cc("-MM scale.hip -MT goal").succeeds()?.stdout, "goal: scale.hip \\\n  factor.h\n");
    Ok(())
}

#[test]
fn each_pass_can_be_preprocessed() -> Result<()> {
    let project = Project::new()?;
    assert!(!project.cc("-E scale.hip").succeeds()?.stdout.contains("factor = 6"));
    project.cc("-E --cuda-device-only scale.hip").succeeds()?.says(["factor = 6"])
}

#[test]
fn assembly_carries_the_device_code() -> Result<()> {
    let project = Project::new()?;
    project.cc("-S scale.hip -save-temps").succeeds()?;
    assert!(project.path("scale.device.bc").exists());
    project.cc("scale.s main.c").succeeds()?;
    project.prints("a.out", "result 42")
}

#[test]
fn an_object_is_the_same_each_time_and_keeps_its_side_files() -> Result<()> {
    let project = Project::new()?;
    let build = || project.cc("-c scale.hip -g -gsplit-dwarf -flto").succeeds().and_then(|_| project.read("scale.o"));
    assert!(build()? == build()?);
    assert!(project.path("scale.dwo").exists());
    Ok(())
}

#[test]
fn precompiled_headers_change_nothing_and_notice_an_edit() -> Result<()> {
    let project = Project::new()?;
    // HIP's main header includes <assert.h>, which is then this one.
    fs::create_dir(project.path("system"))?;
    let define =
        |text: &str| project.write("system/assert.h", format!("#include_next <assert.h>\n#define SHIFT {text}\n"));
    project.write("shift.hip", "#include <hip/hip_runtime.h>\n__global__ void shift(int *p) { *p += SHIFT; }\n")?;
    let compile = || {
        let mut cc = project.cc("-c shift.hip -isystem system -MD -MP");
        cc.env("HIPSPV_CACHE_DIR", "cache").env_remove("HIPSPV_CACHE_SIZE").succeeds()?;
        let rule = String::from_utf8(project.read("shift.d")?)?;
        assert!(rule.starts_with("shift.o: shift.hip ") && rule.contains("system/assert.h:"), "{rule}");
        project.read("shift.o")
    };
    define("1")?;
    let plain = compile()?;
    assert!(compile()? == plain && compile()? == plain);
    let sizes = project.command("find", "cache -size +1M").succeeds()?.stdout;
    assert_eq!(sizes.lines().count(), 2, "each pass has its headers in the cache");
    define("20")?;
    assert!(compile()? != plain);
    Ok(())
}

/// A pass that fails on its precompiled headers is quietly run again, and drops them.
#[test]
fn cuda_keeps_its_precompiled_headers() -> Result<()> {
    let project = Project::new()?;
    // The stubs of templates come last, and make clang read more of the headers after a kernel has launched one.
    let source = "template <class T> __global__ void child(T) {}
        void host() { child<<<1, 1>>>(1), child<<<1, 1>>>(1.f); }
        template <class T> __global__ void parent() { child<<<1, 1>>>(T()); }";
    project.write("nest.cu", source)?;
    for _ in 0..3 {
        project.cc("-dc nest.cu").env("HIPSPV_CACHE_DIR", "cache").env_remove("HIPSPV_CACHE_SIZE").succeeds()?;
    }
    assert_eq!(project.command("find", "cache -size +1M").succeeds()?.stdout.lines().count(), 2);
    Ok(())
}

#[test]
fn the_standard_input_is_a_source() -> Result<()> {
    let project = Project::new()?;
    let mut cc = project.cc("-x hip - -x none main.c -I.");
    assert!(cc.stdin(fs::File::open(project.path("scale.hip"))?).status()?.success());
    project.prints("a.out", "result 42")
}

#[test]
fn errors_are_told_once_for_every_file_and_leave_no_output() -> Result<()> {
    let project = Project::new()?;
    project.write("first.cpp", "int one = undeclared;\n")?;
    project.write("first.o", "outdated")?;
    let outcome = project.cc("-c first.cpp unused.hip").refuses()?;
    outcome.says(["first.cpp:1:", "unused.hip:6", "defined_nowhere"])?;
    assert_eq!(outcome.stderr.matches("undeclared identifier").count(), 1);
    assert!(!project.path("first.o").exists() && !project.path("unused.o").exists());
    Ok(())
}

#[test]
fn a_slip_on_the_command_line_is_named_and_loses_nothing() -> Result<()> {
    let project = Project::new()?;
    let source = project.read("scale.hip")?;
    project.write("loop", "@loop")?;
    project.write("quote", "-DNAME='open")?;
    for (arguments, complaint) in [
        ("", "no input files"),
        ("-o scale.hip absent", "cannot read absent"),
        ("-c scale.hip -o ./scale.hip", "would overwrite the input"),
        ("-c scale.hip main.c -o both.o", "-o names one output"),
        ("-c main.c -o absent/main.o", "absent/main.o"),
        ("scale.hip -o", "-o needs a value"),
        (".", "is a folder"),
        ("@absent", "cannot read absent"),
        ("@loop", "includes itself"),
        ("@quote", "a quote is not closed"),
        ("-c scale.hip --no-such-flag", "--no-such-flag"),
    ] {
        project.cc(arguments).refuses()?.says([complaint])?;
    }
    assert_eq!(project.read("scale.hip")?, source);
    Ok(())
}

#[test]
fn a_missing_clang_names_its_package() -> Result<()> {
    Project::new()?.cc("scale.hip").env("PATH", "").refuses()?.says(["apt install clang-22"])
}

#[test]
fn a_program_without_a_device_says_how_to_get_one() -> Result<()> {
    let project = Project::new()?;
    project.cc("scale.hip main.c").succeeds()?;
    let mut program = project.command(project.path("a.out"), "");
    let outcome = program.env("OCL_ICD_VENDORS", project.path("")).env_remove("OCL_ICD_FILENAMES").refuses()?;
    assert_eq!(outcome.stderr.lines().count(), 1);
    outcome.says(["no OpenCL device was found", "apt install"])
}
