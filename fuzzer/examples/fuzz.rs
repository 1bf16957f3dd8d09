//! `fuzz DRIVER FIRST COUNT` checks the kernels of COUNT seeds, from FIRST on.

use anyhow::{Result, bail};
use fuzzer::{Trial, check};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [driver, first, count] = &arguments[..] else { bail!("usage: fuzz DRIVER FIRST COUNT") };
    let (first, count): (u64, u64) = (first.parse()?, count.parse()?);
    check(first..first + count, &Trial::all_on(driver))?;
    println!("{count} kernels agree on {driver}");
    Ok(())
}
