//! Seeded random kernels must give the results of a plain model of HIP's warps and barriers, on every driver.
//!
//! `WARP_KERNELS` is their number, `WARP_SEED` the first seed, and `WARP_DRIVERS` a list that leaves out the other
//! drivers. The programs stay in the folder `generated-warps`, and can be run on any device.

mod kernel;
mod model;
mod source;

use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use conformance::{Run, SETTINGS, artifact, checkout, hipspv_cc};
use kernel::Kernel;

const QUICK_KERNELS: u64 = 24;
/// Where the programs run, in turn: a driver, and the cheapest tier that it may take. PoCL builds slowest.
const TURNS: [(&str, &str); 8] = [
    ("intel", "predicated"),
    ("mesa", "predicated"),
    ("intel", "native"),
    ("pocl", "predicated"),
    ("intel", "state-machine"),
    ("system", "predicated"),
    ("mesa", "state-machine"),
    ("source", "native"),
];
const MOST_IN_PROGRAM: u64 = 25;

fn number(variable: &str, default: u64) -> Result<u64> {
    env::var(variable).map_or(Ok(default), |text| text.parse().with_context(|| format!("{variable} is no number")))
}

fn build(seeds: Range<u64>, warp_size: u32) -> Result<PathBuf> {
    let executable = artifact("generated-warps").join(format!("{}-{}", seeds.start, seeds.end - 1));
    let (path, kernels) = (executable.with_extension("hip"), seeds.map(|seed| Kernel::new(seed, warp_size)));
    fs::create_dir_all(artifact("generated-warps"))?;
    fs::write(&path, source::program(&kernels.collect::<Vec<_>>(), warp_size))?;
    let mut compiler = hipspv_cc();
    compiler.args(["-O2", "-std=c++17", "-I"]).arg(checkout().join("tests/programs")).arg(path);
    compiler.args((warp_size == 64).then_some("-mwavefrontsize64")).arg("-o").arg(&executable).succeeds()?;
    Ok(executable)
}

#[test]
fn generated_kernels_agree_with_the_model() -> Result<()> {
    let (first, count) = (number("WARP_SEED", 0)?, number("WARP_KERNELS", QUICK_KERNELS)?);
    let drivers = env::var("WARP_DRIVERS").ok();
    let turns: Vec<_> = TURNS.iter().filter(|(name, _)| drivers.as_ref().is_none_or(|it| it.contains(name))).collect();
    ensure!(!turns.is_empty(), "WARP_DRIVERS names no driver");
    let in_program = count.div_ceil(turns.len() as u64).clamp(1, MOST_IN_PROGRAM);
    let mut failures = 0;
    for (index, start) in (first..first + count).step_by(in_program as usize).enumerate() {
        let seeds = start..(start + in_program).min(first + count);
        let (round, turn) = (index / turns.len(), index % turns.len());
        let (warp_size, &(name, tier)) = (if (round + turn) % 3 == 2 { 64 } else { 32 }, turns[turn]);
        let setting = SETTINGS.iter().find(|setting| setting.name == name).context("no such driver")?;
        let outcome = setting.command(build(seeds.clone(), warp_size)?).env("HIPSPV_WARP_TIER", tier).succeeds();
        let verdict = outcome.as_ref().map_or_else(|error| format!("{error:#}"), |_| "agree".into());
        println!("seeds {seeds:?}, {warp_size} lanes, {name}, {tier}: {verdict}");
        failures += u32::from(outcome.is_err());
    }
    ensure!(failures == 0, "{failures} programs differ from the model");
    Ok(())
}

/// In these, a branch at which threads part shares a block with another side of a barrier. The loops over threads must
/// cope, since PoCL's own barriers give wrong results.
#[test]
fn kernels_with_shared_tails_agree_on_pocl() -> Result<()> {
    let setting = SETTINGS.iter().find(|setting| setting.name == "system").context("no such driver")?;
    [2345, 2687].into_iter().try_for_each(|seed| setting.command(build(seed..seed + 1, 32)?).succeeds().map(drop))
}
