use conformance::fuzzer::{Trial, check};

#[test]
fn generated_kernels_agree_with_the_host() {
    check(&Vec::from_iter(0..40), &Trial::all_on("intel")).unwrap();
}

/// An exit from a loop that no round changes, and 64-bit atomics in Mesa's OpenCL C.
#[test]
fn kernels_that_once_differed_agree() -> anyhow::Result<()> {
    let trial = |driver, level, as_source| [Trial { driver, level, as_source, as_cuda: false }];
    check(&[6_007_443], &trial("intel", "-O3", false))?;
    check(&[8_000_089], &trial("mesa", "-O0", true))
}
