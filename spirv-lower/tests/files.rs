//! Each file in files/ is LLVM IR with expectations in its comments. `; HAS:` and `; LACKS:` name text of the result:
//! the manifest and the SPIR-V of each kernel, or the error. All SPIR-V must pass spirv-val.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{fs, process::ExitCode};

use formats::bundle;
use formats::bundle::Bundle;
use libtest_mimic::{Arguments, Failed, Trial};
use spirv_lower::Options;

const TARGET: &str = r#"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n32:64-S32-G1-P4-A0"
target triple = "spirv64-amd-amdhsa"
"#;

fn main() -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let trials = paths.map(|path| Trial::test(path.file_stem().unwrap().display().to_string(), move || check(&path)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn check(path: &Path) -> Result<(), Failed> {
    let source = fs::read_to_string(path)?;
    let module = format!("{TARGET}{source}");
    let result =
        match spirv_lower::lower(&[module.as_bytes()], &Options { warp_size: 32, capability: None, optimise: true }) {
            Ok(bytes) => describe(&Bundle::parse(&bytes)?)?,
            Err(error @ spirv_lower::Error::Refused(_)) => error.to_string(),
            Err(error) => return Err(error.into()),
        };
    let expectations = |prefix| source.lines().filter_map(move |line| line.strip_prefix(prefix));
    assert!(expectations("; HAS: ").count() > 0, "a file must expect something");
    let missing = expectations("; HAS: ").filter(|text| !result.contains(text));
    let wrong: Vec<&str> = missing.chain(expectations("; LACKS: ").filter(|text| result.contains(text))).collect();
    if wrong.is_empty() { Ok(()) } else { Err(format!("wrong about {wrong:?}:\n{result}").into()) }
}

fn describe(bundle: &Bundle) -> Result<String, Failed> {
    let mut text = format!("{:?}\n{:?}\n", bundle.variables, bundle.segments);
    for kernel in &bundle.kernels {
        let file = tempfile::NamedTempFile::new()?;
        let spirv = kernel.code.spirv()?;
        fs::write(&file, &spirv)?;
        let verdict = Command::new("spirv-val").arg(file.path()).output()?;
        assert!(verdict.status.success(), "{}", String::from_utf8_lossy(&verdict.stderr));
        writeln!(
            text,
            "{:?}\n{}",
            bundle::Kernel { code: bundle::Code::Format1(&[]), ..kernel.clone() },
            kernel_emit::spirv::disassemble(&spirv)?
        )?;
    }
    Ok(text)
}
