const INVALID_USAGE: u32 = 5;

fn main() -> library_build::Result<()> {
    library_build::link("rccl")?;
    // MPI and `exit` keep callbacks into the library.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    library_build::kernels()?;
    library_build::bindings(&["rccl/rccl.h", "rccl/detail/api.h", "kernels/arguments.h"])?;
    // NCCL has no status for "not supported", and gives this one for such things.
    library_build::unsupported(|_| INVALID_USAGE)
}
