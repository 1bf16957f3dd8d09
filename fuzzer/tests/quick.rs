use fuzzer::{Trial, check};

#[test]
fn generated_kernels_agree_with_the_host() {
    check(0..40, &Trial::all_on("intel")).unwrap();
}
