/// `HIPSPARSE_STATUS_NOT_SUPPORTED`, which is cuSPARSE's too.
const NOT_SUPPORTED: u32 = 10;

fn main() -> library_build::Result<()> {
    library_build::link("hipsparse")?;
    library_build::kernels()?;
    let headers = ["cusparse.h", "hipsparse/hipsparse.h", "hipsparse/hipsparse-version.h", "hipsparse/detail/types.h"];
    library_build::bindings(&[&headers[..], &["kernels/arguments.h"]].concat())?;
    library_build::unsupported(|_| NOT_SUPPORTED)
}
