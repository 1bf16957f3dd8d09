//! An installed tree, used as existing builds use ROCm's or CUDA's.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::{Context, Result};
use conformance::{INTEL, Project, Run, artifact, checkout};

/// Installed in one place, and used in another.
static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| install().expect("the tree is installed"));

fn install() -> Result<PathBuf> {
    let dir = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    script("install-tree", dir.path()).succeeds()?;
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("prefix");
    if prefix.exists() {
        fs::remove_dir_all(&prefix)?;
    }
    fs::rename(dir.keep(), &prefix)?;
    Ok(prefix)
}

fn script(name: &str, destination: &Path) -> Command {
    let mut script = Command::new(checkout().join("scripts").join(name));
    script.arg(artifact("")).arg(destination);
    script
}

/// Runs shell commands in the project, with the tree's programs on the PATH.
fn shell(project: &Project, commands: &str) -> Command {
    let mut shell = project.command("bash", "-euc");
    shell.arg(commands).env("PREFIX", &*PREFIX).env("PKG_CONFIG_PATH", PREFIX.join("lib/pkgconfig"));
    shell.env("PATH", path());
    shell
}

fn path() -> String {
    format!("{}/bin:{}", PREFIX.display(), env::var("PATH").unwrap_or_default())
}

fn builds_and_prints(commands: &str, expected: &str) -> Result<()> {
    let project = Project::new()?;
    shell(&project, commands).succeeds()?;
    project.prints("a.out", expected)
}

fn cmake_builds_and_rebuilds(generator: &str) -> Result<()> {
    let project = Project::new()?;
    let mut configure = project.command("cmake", "-B build -G");
    configure.arg(generator).arg(format!("-DCMAKE_HIP_COMPILER={}/bin/hipspv-cc", PREFIX.display()));
    configure.arg(format!("-DCMAKE_PREFIX_PATH={}", PREFIX.display())).succeeds()?;
    project.command("cmake", "--build build").succeeds()?;
    project.prints("build/with_shared", "result 42")?;
    project.prints("build/with_archive", "result 121")?;

    project.write("factor.h", "constexpr int factor = 8;\n")?;
    assert!(!project.command("cmake", "--build build").succeeds()?.stdout.contains("chain.hip"));
    project.prints("build/with_shared", "result 56")
}

#[test]
fn cmake_with_make() -> Result<()> {
    cmake_builds_and_rebuilds("Unix Makefiles")
}

#[test]
fn cmake_with_ninja() -> Result<()> {
    cmake_builds_and_rebuilds("Ninja")
}

#[test]
fn cmake_finds_amds_header_libraries() -> Result<()> {
    let project = Project::new()?;
    let configure = r#"cmake -S primitives -B build -DCMAKE_HIP_COMPILER="$PREFIX/bin/hipspv-cc""#;
    let licences = r#"ls "$PREFIX"/include/{rocprim,hipcub,rocthrust,rocrand}/LICENSE"#;
    shell(&project, &format!("{configure}; cmake --build build; {licences}")).succeeds()?;
    project.prints("build/app", "result 496")
}

#[test]
fn cmake_finds_the_libraries_under_both_vendors_names() -> Result<()> {
    let project = Project::new()?;
    shell(&project, r#"cmake -S libraries -B build -DCMAKE_PREFIX_PATH="$PREFIX"; cmake --build build"#).succeeds()?;
    ["build/by_hip", "build/by_cuda"].into_iter().try_for_each(|program| project.prints(program, "all five answer"))
}

#[test]
fn relocatable_device_code_links_from_objects_and_archives() -> Result<()> {
    let project = Project::new()?;
    let compile = "hipcc -fgpu-rdc -fPIC -c bias.hip triple.hip chain.hip unused.hip; gcc -c main.c $(hipconfig -C)";
    shell(&project, compile).succeeds()?;
    for link in [
        "hipcc -fgpu-rdc --hip-link main.o chain.o triple.o bias.o",
        "ar rcs libdevice.a bias.o unused.o triple.o; hipcc -fgpu-rdc libdevice.a chain.o main.o",
        "ar rcsT libthin.a unused.o chain.o; hipcc main.o -L. -lthin -ldevice -s -Wl,--gc-sections",
        "hipcc -shared chain.o libdevice.a -o libchain.so; hipcc main.o -L. -lchain -Wl,-rpath,'$ORIGIN'",
        "hipcc -dlink chain.o libdevice.a -o linked.o; g++ main.o chain.o linked.o $(pkg-config --libs hip)",
        "cp chain.o c.obj; hipcc --emit-static-lib c.obj libdevice.a -o whole.a; g++ main.o whole.a $(pkg-config --libs hip)",
    ] {
        shell(&project, &format!("rm -f a.out; {link}")).succeeds()?;
        project.prints("a.out", "result 121").context(link)?;
    }
    shell(&project, "hipcc main.o chain.o -o absent").refuses()?.says(["triple(int)", "chain.hip:6"])?;
    let mixed = "hipcc -fgpu-rdc -mwavefrontsize64 main.o chain.o triple.o bias.hip -o absent";
    shell(&project, mixed).refuses()?.says(["different warp sizes"])?;
    assert!(!project.path("absent").exists());
    Ok(())
}

#[test]
fn gcc_links_objects_against_amds_library_name() -> Result<()> {
    let commands = r#"hipcc -c scale.hip; gcc -c main.c $(pkg-config --cflags hip)
        g++ main.o scale.o -L"$PREFIX/lib" -Wl,-rpath,"$PREFIX/lib" -lamdhip64 -lhiprtc"#;
    builds_and_prints(commands, "result 42")
}

#[test]
fn a_hipified_program_runs() -> Result<()> {
    builds_and_prints("hipify-perl saxpy.cu > saxpy.cpp; grep -q hipMalloc saxpy.cpp; hipcc saxpy.cpp", "result 30")
}

#[test]
fn a_cuda_program_runs_with_nvccs_flags() -> Result<()> {
    let flags = "-gencode arch=compute_80,code=sm_80 -Xcompiler -Wall,-fPIC --use_fast_math -lineinfo -lcudart";
    builds_and_prints(&format!("hipspv-cc saxpy.cu {flags}"), "result 30")
}

#[test]
fn a_probe_for_the_native_capability_is_told_of_no_matrix_units() -> Result<()> {
    let project = Project::new()?;
    let probe = "int main() { cudaDeviceProp it; cudaGetDeviceProperties(&it, 0); return it.major * 10 + it.minor; }";
    std::fs::write(project.path("probe.cu"), probe)?;
    std::fs::write(project.path("work.cu"), format!("__global__ void work() {{}}\n{probe}"))?;
    let commands = "sees() { nvcc \"$@\"; ./a.out; echo -n \"$? \"; }
        sees -arch=all probe.cu; sees probe.cu; sees -arch=native work.cu; __nvcc_device_query";
    let mut shell = INTEL.command("bash");
    shell.args(["-c", commands]).current_dir(project.path("")).env("PATH", path());
    shell.succeeds()?.says(["61 75 75 75"])
}

/// `cmake` is a shell's word for it.
fn cmake_builds_cuda(cmake: &str, generator: &str) -> Result<()> {
    let project = Project::new()?;
    let commands = format!("{cmake} -S cuda -B build -G '{generator}'; {cmake} --build build");
    // CMake runs a program to learn what `native` is.
    let mut build = INTEL.command("bash");
    build.args(["-euc", &commands]).current_dir(project.path("")).env("PATH", path());
    build.succeeds()?.says(["CUDA compiler identification is NVIDIA"])?;
    project.prints("build/app", "result 842")
}

#[test]
fn cmake_takes_the_tree_for_a_cuda_toolkit() -> Result<()> {
    cmake_builds_cuda("cmake", "Unix Makefiles")
}

#[test]
#[ignore = "downloads CMake"]
fn the_newest_cmake_takes_the_tree_for_a_cuda_toolkit() -> Result<()> {
    let tools = Project::new()?;
    shell(&tools, "/usr/bin/python3 -m venv .; bin/python -m pip install --quiet cmake").succeeds()?;
    cmake_builds_cuda(&format!("'{}'", tools.path("bin/cmake").display()), "Ninja")
}

#[test]
fn a_makefile_finds_the_toolkit_and_links_with_gcc() -> Result<()> {
    let project = Project::new()?;
    shell(&project, "make -C cuda").succeeds()?;
    project.prints("cuda/app", "result 902")
}

#[test]
fn nvcc_and_gcc_share_one_openmp() -> Result<()> {
    let project = Project::new()?;
    let source = "#include <omp.h>\n int OTHER(); int OWN() { return omp_get_thread_num(); }
        int SUM() { int sum = 0;\n#pragma omp parallel num_threads(4) reduction(+ : sum)\n sum += OTHER(); return sum; }";
    project.write("team.cpp", source)?;
    project.write("sums.cpp", "int left(), right(); int main() { return left() != 6 || right() != 6; }")?;
    let commands = "nvcc -Xcompiler -fopenmp -c team.cpp -DOWN=a,OTHER=b,SUM=left
        g++ -fopenmp sums.cpp team.cpp -DOWN=b -DOTHER=a -DSUM=right -lgomp team.o; ./a.out";
    shell(&project, commands).succeeds().map(drop)
}

#[test]
fn a_module_from_ptx_can_be_kept_in_a_string() -> Result<()> {
    let source = r#"#include <cuda.h>
        int main(int count, char **words) {
          CUcontext context; CUmodule module; CUfunction kernel;
          return cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context) ||
                 cuModuleLoadData(&module, words[1]) || cuModuleGetFunction(&kernel, module, "_Z5saxpyfPKfPf"); }"#;
    let project = Project::new()?;
    project.write("load.c", source)?;
    shell(&project, "nvcc -ptx saxpy.cu -odir cuda; nvcc load.c -lcuda").succeeds()?;
    let text = String::from_utf8(project.read("cuda/saxpy.ptx")?)?;
    INTEL.command(project.path("a.out")).arg(text).succeeds().map(drop)
}

#[test]
fn cudas_libraries_open_by_name() -> Result<()> {
    let project = Project::new()?;
    let source = r#"#include <dlfcn.h>
        int main() { return !dlopen("libcuda.so.1", RTLD_NOW) || !dlopen("libcudart.so.13", RTLD_NOW); }"#;
    project.write("open.c", source)?;
    shell(&project, "nvcc open.c -run").succeeds().map(drop)
}

#[test]
fn a_program_that_opens_both_vendors_libraries_sees_a_gpu_of_each() -> Result<()> {
    let project = Project::new()?;
    let source = r#"#include <dlfcn.h>
        #include <stdio.h>
        void ask(const char *library, const char *name) {
          int (*function)(int *, int *, int) = dlsym(dlopen(library, RTLD_NOW), name), major, minor;
          if (!function(&major, &minor, 0)) printf("%d.%d ", major, minor);
        }
        int main() {
          ask("libcuda.so.1", "cuDeviceComputeCapability"), ask("libamdhip64.so.6", "hipDeviceComputeCapability");
        }"#;
    project.write("ask.c", source)?;
    let commands = r#"gcc ask.c -Wl,-rpath,"$PREFIX/lib:$PREFIX/lib/cuda""#;
    shell(&project, commands).succeeds()?;
    project.prints("a.out", "9.0 10.3")
}

fn builds_square(project: &Project, compiler: &str) -> Result<()> {
    fs::copy(checkout().join("samples/square.cpp"), project.path("square.cpp"))?;
    project.command(project.path(compiler), "square.cpp").env("XDG_DATA_HOME", project.path("data")).succeeds()?;
    project.prints("a.out", "PASSED")
}

#[test]
fn the_tarball_and_the_debian_package_hold_the_same_working_tree() -> Result<()> {
    let project = Project::new()?;
    script("make-dist", &project.path("")).succeeds()?;
    let unpack = "mkdir tar; tar -xf *.tar.gz -C tar --strip-components=1; dpkg-deb -x *.deb deb
        diff -r --no-dereference tar deb/opt/hipspv; test -L tar/bin/nvcc; test ! -L deb/usr/bin/nvcc; dpkg-deb -f *.deb Depends";
    shell(&project, unpack).succeeds()?.says(["clang-22"])?;
    builds_square(&project, "tar/bin/hipcc")
}

#[test]
#[ignore = "builds the last commit from nothing, optimised"]
fn cargo_install_needs_no_checkout() -> Result<()> {
    let project = Project::new()?;
    let url = format!("file://{}", checkout().display());
    project.command(env!("CARGO"), "install --locked --root . --git").arg(url).succeeds()?;
    builds_square(&project, "bin/hipspv-cc")?;
    assert!(project.path("data/hipspv").exists());
    Ok(())
}
