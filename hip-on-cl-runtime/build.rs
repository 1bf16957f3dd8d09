fn main() {
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libhipspv.so");
    // Drivers and our own threads outlive a dlclose of the library that brought the runtime in.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    // Calls between entry points must not reach another HIP runtime in the process.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-Bsymbolic-functions");
    println!("cargo::rerun-if-changed=build.rs");
}
