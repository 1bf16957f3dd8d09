use conformance::fuzzer::{Trial, check};

#[test]
fn generated_kernels_agree_with_the_host() {
    check(&Vec::from_iter(0..40), &Trial::all_on("intel")).unwrap();
}

/// Unoptimised calls through pointers draw all of a batch's functions into each kernel. Intel's runtime peels a loop of
/// this one wrongly.
#[test]
#[ignore = "make test-slow runs it"]
fn a_batch_that_merges_into_large_kernels_agrees() -> anyhow::Result<()> {
    let trial = Trial { driver: "intel", level: "-O0", as_source: false, as_cuda: false };
    check(&Vec::from_iter(5_000_150..5_000_200), &[trial])
}
