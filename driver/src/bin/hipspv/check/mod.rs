//! Runs a program with checked kernels, then says what they and the host did wrong.

mod explain;
mod history;
mod report;
mod symbols;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use formats::check_log::{self, Checks};
use history::History;
use report::Severity;

use crate::observed::{Output, Program};

#[derive(clap::Args)]
pub struct Args {
    /// Make only these checks. Bounds are always checked.
    #[arg(long, value_delimiter = ',', value_name = "CHECKS")]
    only: Option<Vec<Check>>,
    /// Also write the reports as JSON: to FILE, or after the program's own output
    #[arg(long, value_name = "FILE", num_args = 0..=1, require_equals = true)]
    json: Option<Option<PathBuf>>,
    #[command(flatten)]
    program: Program,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Check {
    /// Accesses outside an allocation or an array, after a free, or misaligned
    Bounds,
    /// Reads of device or shared memory that nothing has written
    Unwritten,
    /// Races on shared memory
    Races,
    /// Barriers and masks that threads reach inconsistently
    Barriers,
}

impl From<Check> for Checks {
    fn from(check: Check) -> Self {
        match check {
            Check::Bounds => Self::empty(),
            Check::Unwritten => Self::UNWRITTEN,
            Check::Races => Self::RACES,
            Check::Barriers => Self::BARRIERS,
        }
    }
}

/// The exit status is the program's, unless that is 0 and there are errors.
pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode> {
    let json_file = args.json.iter().flatten().next().map(|path| Output::new(path)).transpose()?;
    let checks = args.only.as_ref().map_or(Checks::all(), |only| only.iter().copied().map(Checks::from).collect());
    let run = args.program.run(check_log::VARIABLE, |command| {
        // OpenBLAS would write device memory unseen.
        let blas = std::env::var_os("HIPSPV_BLAS").unwrap_or("kernels".into());
        command.env(check_log::CHECKS_VARIABLE, checks.bits().to_string()).env("HIPSPV_BLAS", blas);
    })?;

    let (mut history, mut log) = (History::default(), &run.log[..]);
    std::iter::from_fn(|| formats::log::take(&mut log)).for_each(|record| history.follow(record));
    let (was_used, reports) = (history.was_used(), history.conclude(run.status.code().is_some(), log.len()));
    let count = |severity| reports.iter().filter(|report| report.severity == severity).count();
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));

    let mut text = io::stderr().lock();
    reports.iter().try_for_each(|report| writeln!(text, "\n{report}"))?;
    let [found, warned] =
        [(errors, "error"), (warnings, "warning")].map(|(count, noun)| report::counted(count as u64, noun));
    writeln!(text, "\nhipspv check: {found}, {warned}; {} ended with {}", args.program.path().display(), run.status)?;
    if !was_used {
        writeln!(text, "It made no call to hipspv's runtime, so nothing was checked.")?;
    }
    let json = serde_json::json!({ "errors": errors, "warnings": warnings, "exit_code": run.status.code(), "reports": reports });
    match json_file {
        Some(file) => file.write(|out| writeln!(out, "{json:#}"))?,
        None if args.json.is_some() => writeln!(out, "{json}")?,
        None => {}
    }
    Ok(if errors > 0 && run.status.success() { ExitCode::FAILURE } else { run.exit_code() })
}
