use conformance::fuzzer::{Trial, check};

#[test]
fn generated_kernels_agree_with_the_host() {
    check(&Vec::from_iter(0..40), &Trial::all_on("intel")).unwrap();
}

/// Each has shown a fault of a driver that no shorter program does.
#[test]
fn kernels_that_once_differed_agree() -> anyhow::Result<()> {
    let trial = |driver| [Trial { driver, level: "-O3", as_source: false, as_cuda: false }];
    check(&[6_007_443], &trial("intel"))?;
    check(&[8_000_005], &trial("mesa"))
}
