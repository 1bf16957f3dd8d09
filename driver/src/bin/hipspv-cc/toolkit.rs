//! What build systems read from nvcc to learn where its toolkit is, in the form that they parse.

use std::env;
use std::io::{self, Write};

use anyhow::Result;
use driver::Installation;
use driver::identity::{CAPABILITIES, DEFAULT_CUDA_CAPABILITY};

use crate::options::Options;

/// Answers the flags that ask about the compiler. Gives whether there was one.
pub fn answer_query(options: &Options) -> Result<bool> {
    let list = |prefix| CAPABILITIES.map(|capability| format!("{prefix}_{capability}\n")).concat();
    let answer = |flag: &std::ffi::OsString| match flag.to_str()? {
        "--version" => Some(version()),
        "--list-gpu-arch" => Some(list("compute")),
        "--list-gpu-code" => Some(list("sm")),
        _ => None,
    };
    let answers: String = options.flags.iter().filter_map(answer).collect();
    io::stdout().write_all(answers.as_bytes())?;
    Ok(!answers.is_empty())
}

fn version() -> String {
    let (major, minor) = driver::cuda_version();
    format!(
        "nvcc: NVIDIA (R) Cuda compiler driver, as hipspv {} stands in for it\n\
         Cuda compilation tools, release {major}.{minor}, V{major}.{minor}.0\n",
        driver::VERSION
    )
}

/// What `nvcc -v` begins with. The last line is how g++ links our objects, which CMake then does itself.
pub fn describe(options: &Options, installation: &Installation) {
    let top = installation.root.display();
    let libraries = format!("\"-L{top}/lib64\"");
    let capability = options.architectures.capabilities(true).pop().unwrap_or(DEFAULT_CUDA_CAPABILITY);
    let linker = options.host_compiler.as_deref().filter(|path| !path.is_dir()).unwrap_or("g++".as_ref()).display();
    for line in [
        format!("TOP={top}"),
        format!("NVVMIR_LIBRARY_DIR={top}/nvvm/libdevice"),
        format!("PATH={}", env::var_os("PATH").unwrap_or_default().display()),
        format!("INCLUDES=\"-I{top}/include\""),
        format!("SYSTEM_INCLUDES=\"-isystem\" \"{top}/include/cccl\""),
        format!("LIBRARIES={libraries}"),
        format!("hipspv-cc -arch compute_{capability}"),
        format!("\"{linker}\" {libraries} -lcudadevrt -lcudart_static"),
    ] {
        eprintln!("#$ {line}");
    }
}
