//! `fuzz DRIVER FIRST COUNT [STEP]` checks the kernels of COUNT seeds, from FIRST on. With `print` for DRIVER, it
//! prints them as one test program, to be built here and run on another machine.

use anyhow::{Result, bail};
use conformance::fuzzer::{Kernel, Trial, check, program};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (driver, first, count, step): (&str, u64, u64, u64) = match &arguments[..] {
        [driver, first, count] => (driver, first.parse()?, count.parse()?, 1),
        [driver, first, count, step] => (driver, first.parse()?, count.parse()?, step.parse()?),
        _ => bail!("usage: fuzz DRIVER|print FIRST COUNT [STEP]"),
    };
    let seeds = Vec::from_iter((0..count).map(|index| first + index * step));
    if driver == "print" {
        print!("{}", program(&Vec::from_iter(seeds.into_iter().map(Kernel::generate))));
    } else {
        check(&seeds, &Trial::all_on(driver))?;
        println!("{count} kernels agree on {driver}");
    }
    Ok(())
}
