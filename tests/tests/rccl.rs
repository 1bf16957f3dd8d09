//! RCCL between the four processes of a job on this machine. The programs are in tests/programs/rccl/jobs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use conformance::{INTEL, Outcome, Run, Setting, checkout, hipspv_cc};

const SHARED_MEMORY: &str = "self,vader";
/// As between machines.
const TCP: &str = "self,tcp";

static WITH_MPI: LazyLock<PathBuf> = LazyLock::new(|| {
    let flags = |which| Command::new("mpicc.openmpi").arg(which).succeeds().expect("Open MPI is installed").stdout;
    build("with_mpi", &format!("-DOMPI_SKIP_MPICXX {} {}", flags("--showme:compile"), flags("--showme:link")))
});
static WITHOUT_MPI: LazyLock<PathBuf> = LazyLock::new(|| build("without_mpi", ""));

fn build(name: &str, flags: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("rccl_{name}"));
    let mut cc = hipspv_cc();
    cc.current_dir(checkout().join("tests/programs")).args(["-std=c++17", "-I.", &format!("rccl/jobs/{name}.cc")]);
    cc.args(flags.split_whitespace()).args(["-lrccl", "-o"]).arg(&program).succeeds().expect("the program builds");
    program
}

fn mpirun(setting: Setting, transports: &str, program: &Path) -> Command {
    let mut command = setting.command("mpirun.openmpi");
    command.args(["-n", "4", "--host", "localhost:4", "--bind-to", "none", "--allow-run-as-root"]);
    let options = [
        ("pml", "ob1"),
        ("btl", transports),
        ("btl_tcp_if_include", "lo"),
        // A container may forbid processes to read each other's memory.
        ("btl_vader_single_copy_mechanism", "none"),
        ("mpi_yield_when_idle", "1"),
        // It needs no remote shell, and must not ask for one.
        ("plm_rsh_agent", "false"),
    ];
    command.args(options.into_iter().flat_map(|(name, value)| ["--mca", name, value])).arg(program);
    command
}

fn all_pass(outcome: Outcome) -> Result<()> {
    ensure!(outcome.status.success() && outcome.stdout.matches("PASS").count() == 4, "{}", outcome.text());
    Ok(())
}

fn job_without_mpi(fate: &str) -> Result<Outcome> {
    let folder = tempfile::tempdir()?;
    mpirun(INTEL, SHARED_MEMORY, &WITHOUT_MPI).arg(folder.path().join("id")).arg(fate).outcome()
}

#[test]
fn a_program_goes_on_calling_mpi() -> Result<()> {
    all_pass(mpirun(INTEL, SHARED_MEMORY, &WITH_MPI).arg("plain").outcome()?)
}

#[test]
fn a_program_forbids_mpi_other_threads() -> Result<()> {
    all_pass(mpirun(Setting::named("separate"), TCP, &WITH_MPI).arg("single").outcome()?)
}

#[test]
fn a_program_knows_nothing_of_mpi() -> Result<()> {
    all_pass(job_without_mpi("returns")?)
}

#[test]
fn a_rank_that_dies_ends_the_job() -> Result<()> {
    for (fate, status) in [("fails", 42), ("killed", 128 + 9)] {
        let outcome = job_without_mpi(fate)?;
        ensure!(outcome.status.code() == Some(status), "{}\n{}", outcome.status, outcome.text());
    }
    Ok(())
}
