//! `fuzz DRIVER FIRST COUNT` checks the kernels of COUNT seeds, from FIRST on. With `print` for DRIVER, it prints them
//! as one test program, to be built here and run on another machine.

use anyhow::{Result, bail};
use fuzzer::{Kernel, Trial, check, program};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [driver, first, count] = &arguments[..] else { bail!("usage: fuzz DRIVER|print FIRST COUNT") };
    let (first, count): (u64, u64) = (first.parse()?, count.parse()?);
    let seeds = first..first + count;
    if driver == "print" {
        print!("{}", program(&Vec::from_iter(seeds.map(Kernel::generate))));
    } else {
        check(seeds, &Trial::all_on(driver))?;
        println!("{count} kernels agree on {driver}");
    }
    Ok(())
}
