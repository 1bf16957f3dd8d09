use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};
use formats::cache::Cache;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_enum, default_value_t = Action::Show)]
    action: Action,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    /// Print the folder, and how full it is
    Show,
    /// Remove every entry
    Clear,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let cache = Cache::from_environment()?;
    let dir = cache.dir.display();
    if args.action == Action::Clear {
        cache.clear().with_context(|| format!("cannot clear {dir}"))?;
    }
    let usage = cache.usage().with_context(|| format!("cannot read {dir}"))?;
    let mebibytes = usage.bytes as f64 / f64::from(1 << 20);
    writeln!(out, "Folder   {dir}\nEntries  {}\nSize     {mebibytes:.1} of {} MiB", usage.files, cache.limit >> 20)?;
    match cache.check_privacy() {
        _ if cache.limit == 0 => writeln!(out, "Not used: HIPSPV_CACHE_SIZE is 0")?,
        Err(why) if why.kind() != ErrorKind::NotFound => writeln!(out, "Not used: {why}")?,
        _ => {}
    }
    Ok(())
}
