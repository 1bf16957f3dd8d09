//! The last step: an executable, a shared library or an archive.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use object::{Object, ObjectKind};

use crate::options::{Goal, Operand};
use crate::relocatable::DeviceLink;
use crate::session::{self, Session};

/// `objects` holds what each source was compiled to.
pub fn run(session: &Session, objects: Vec<Vec<PathBuf>>) -> Result<()> {
    let mut objects = objects.into_iter();
    let mut words: Vec<OsString> = Vec::new();
    for operand in &session.options.operands {
        match operand {
            Operand::Source(_) => words.extend(objects.next().into_iter().flatten().map(OsString::from)),
            Operand::File(path) => words.push(path.into()),
            Operand::LinkerFlag(flag) => words.push(flag.clone()),
        }
    }
    let output = &session.options.linked_output();
    let device_code = link_device_code(session, &words)?;
    match session.options.goal {
        Goal::StaticLibrary => archive(session, device_code.into_iter().chain(words), output),
        Goal::DeviceLink => partial_link(session, device_code, output),
        _ => link_program(session, device_code.into_iter().chain(words), output),
    }
}

/// Joins objects into one.
pub fn partial_link(session: &Session, objects: impl IntoIterator<Item: AsRef<OsStr>>, output: &Path) -> Result<()> {
    session.run(Command::new("ld").args(["-r", "-o"]).arg(output).args(objects))
}

fn link_device_code(session: &Session, words: &[OsString]) -> Result<Option<OsString>> {
    let mut device = DeviceLink::default();
    for file in static_inputs(words) {
        device.add_file(&file)?;
    }
    let carrier = session.scratch("device-code.o");
    if device.has_spare_members() {
        // Only the linker knows which members it takes, so ask it.
        let trial = session.scratch("trial");
        session::write(&carrier, device.placeholder()?)?;
        let lenient = OsStr::new("-Wl,--unresolved-symbols=ignore-all");
        link_program(session, [carrier.as_os_str(), lenient].into_iter().chain(words.iter().map(|it| &**it)), &trial)?;
        device.take_members_of(&session::read(&trial)?);
        if session.options.goal == Goal::DeviceLink {
            device.take_all_if_none();
        }
    }
    let is_wanted = !device.is_empty() || session.options.goal == Goal::DeviceLink;
    if is_wanted {
        session::write(&carrier, device.finish(session)?)?;
    }
    Ok(is_wanted.then(|| carrier.into()))
}

/// The objects and archives that the linker may read.
fn static_inputs(words: &[OsString]) -> Vec<PathBuf> {
    let pieces: Vec<&[u8]> = words
        .iter()
        .flat_map(|word| match word.as_bytes().strip_prefix(b"-Wl,") {
            Some(list) => list.split(|&byte| byte == b',').collect(),
            None => vec![word.as_bytes()],
        })
        .collect();
    let path = |bytes: &[u8]| PathBuf::from(OsStr::from_bytes(bytes));
    let mut dirs: Vec<PathBuf> = pieces.iter().filter_map(|piece| piece.strip_prefix(b"-L")).map(path).collect();
    dirs.extend(env::var_os("LIBRARY_PATH").iter().flat_map(env::split_paths));
    dirs.push("/usr/local/lib".into());
    let search = |name: &[u8]| dirs.iter().map(|dir| dir.join(path(name))).find(|file| file.is_file());
    let files = pieces.iter().filter_map(|piece| match piece {
        [b'-', b'l', b':', file @ ..] => search(file),
        [b'-', b'l', name @ ..] => search(&[b"lib", name, b".a"].concat()),
        file => Some(path(file)).filter(|file| file.is_file()),
    });
    files.filter(|file| file.extension().is_none_or(|extension| extension != "so")).collect()
}

fn link_program(session: &Session, words: impl IntoIterator<Item: AsRef<OsStr>>, output: &Path) -> Result<()> {
    let options = &session.options;
    let mut clang = session.clang();
    clang.args(&options.flags).args(&options.host_flags).args(words).arg("-o").arg(output);
    clang.args(options.verbose.then_some("-v"));
    if options.links_runtime {
        add_runtime(&mut clang, &session.installation.lib)?;
    }
    if options.operands.iter().any(|it| matches!(it, Operand::LinkerFlag(flag) if flag == "-lnvidia-ml")) {
        make_nvml_optional(session, &mut clang)?;
    }
    session.run(&mut clang)
}

/// NVML comes with NVIDIA's driver. Makefiles name it regardless, and sources use it only if they find its header.
fn make_nvml_optional(session: &Session, clang: &mut Command) -> Result<()> {
    let archive = session.scratch("libnvidia-ml.a");
    session::write(&archive, b"!<arch>\n")?;
    // Given so, the folder comes after the system's, and a real library wins.
    clang.args(["-Xlinker", "-L", "-Xlinker"]).arg(archive.parent().expect("it lies in the scratch folder"));
    Ok(())
}

fn add_runtime(clang: &mut Command, lib: &Path) -> Result<()> {
    ensure!(lib.join("libhipspv.so").is_file(), "libhipspv.so is not in {}: run `make build`", lib.display());
    clang.arg("-L").arg(lib).args(["-Wl,--push-state,--as-needed,-Bdynamic", "-lhipspv"]);
    clang.args(lib.join("libhiprtc.so").is_file().then_some("-lhiprtc")).arg("-Wl,--pop-state");
    // A RUNPATH, unlike an RPATH, yields to LD_LIBRARY_PATH. $ORIGIN serves a program that travels with the library.
    clang.args(["-Wl,--enable-new-dtags", "-Xlinker", "-rpath", "-Xlinker"]).arg(lib).arg("-Wl,-rpath,$ORIGIN");
    // For dlopen. CUDA's names lie apart, where only the program looks: NVIDIA's OpenCL must find the real libcuda.so.1.
    let cuda_names = lib.join("cuda");
    if cuda_names.is_dir() {
        clang.args(["-Xlinker", "-rpath", "-Xlinker"]).arg(cuda_names);
    }
    Ok(())
}

fn archive(session: &Session, words: impl Iterator<Item = OsString>, output: &Path) -> Result<()> {
    // Objects have many endings, such as .obj and .lo. Of a library, only device code is taken.
    let is_object = |bytes: Vec<u8>| object::File::parse(&*bytes).is_ok_and(|it| it.kind() == ObjectKind::Relocatable);
    let objects = words.filter(|word| fs::read(word).is_ok_and(is_object));
    // ar would add to an archive that exists.
    let archive = session.scratch("library.a");
    session.run(Command::new("ar").arg("qcsD").arg(&archive).args(objects))?;
    session::removing_on_failure(output, || session::write(output, fs::read(&archive)?))
}
