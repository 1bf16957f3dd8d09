//! The command's effect on files and folders.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use driver::hipify;

const CUDA: &str = "#include <cuda.h>\ncudaStream_t s;\n";
const HIP: &str = "#include <hip/hip_runtime.h>\nhipStream_t s;\n";

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    args: hipify::Args,
}

fn hipify(flags: &[&str], paths: &[&Path]) -> anyhow::Result<ExitCode> {
    let words = ["hipify-perl"].iter().chain(flags).map(OsString::from).chain(paths.iter().map(OsString::from));
    hipify::run(Command::try_parse_from(hipify::with_double_dashes(words))?.args)
}

fn create(root: &Path, name: &str, text: &str) -> PathBuf {
    let path = root.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_tree_is_ported_in_place_and_its_originals_are_kept() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    let ported = create(root, "my src/a.cu", CUDA);
    fs::set_permissions(&ported, PermissionsExt::from_mode(0o750)).unwrap();
    let skipped = ["notes.txt", ".git/b.cu", "vendor/c.cu", "my src/d.h"].map(|name| create(root, name, CUDA));
    create(root, "own/vector_types.h", "");
    let includes_its_own = create(root, "own/e.h", "#include \"vector_types.h\"\n");

    for _ in 0..2 {
        let status = hipify(&["-inplace", "-exclude-dirs=vendor", "-exclude-files", "d.h"], &[root]).unwrap();
        assert_eq!(status, ExitCode::SUCCESS);
        assert_eq!((text(&ported), text(root.join("my src/a.cu.prehip"))), (HIP.into(), CUDA.into()));
    }
    assert_eq!(ported.metadata().unwrap().permissions().mode() & 0o777, 0o750);
    assert_eq!(skipped.map(text), [CUDA; 4]);
    assert_eq!(text(includes_its_own), "#include \"vector_types.h\"\n");
    assert_eq!(fs::read_dir(root.join("own")).unwrap().count(), 2);
}

#[test]
fn a_bad_file_fails_the_command_but_not_the_other_files() {
    let root = tempfile::tempdir().unwrap();
    let (wide, good) = (create(root.path(), "a.cu", "c\0u\0"), create(root.path(), "b.cu", CUDA));
    assert_eq!(hipify(&["--inplace"], &[&wide, &root.path().join("absent.cu"), &good]).unwrap(), ExitCode::FAILURE);
    assert_eq!((text(wide), text(good)), ("c\0u\0".into(), HIP.into()));
}

#[test]
fn output_follows_a_link_and_examining_writes_nothing() {
    let root = tempfile::tempdir().unwrap();
    let (source, target) = (create(root.path(), "a.cu", CUDA), create(root.path(), "target.cpp", "old"));
    let link = root.path().join("link.cpp");
    symlink(&target, &link).unwrap();
    hipify(&["-examine", "-inplace"], &[&source]).unwrap();
    hipify(&["-o"], &[&link, &source]).unwrap();
    assert_eq!((text(source), text(target), link.is_symlink()), (CUDA.into(), HIP.into(), true));
}

#[test]
fn a_folder_needs_a_destination() {
    let error = hipify(&[], &[Path::new(".")]).unwrap_err();
    assert_eq!(error.to_string(), "to port a folder, choose --inplace, --diff or --report");
}
