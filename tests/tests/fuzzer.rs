use conformance::fuzzer::{Trial, check};

#[test]
fn generated_kernels_agree_with_the_host() {
    check(&Vec::from_iter(0..40), &Trial::all_on("intel")).unwrap();
}
