//! Sets how the library is linked, and generates CUDA's entry points: see src/api/cuda/mod.rs.

mod declarations;
mod exports;
mod likeness;

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use declarations::Declarations;
use likeness::Apis;
use syn::{Item, UseTree, Visibility};

const HANDWRITTEN: &str = "src/api/cuda";
const HEADERS: &str = "../include/cuda/api";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libhipspv.so");
    // Drivers and our own threads outlive a dlclose of the library that brought the runtime in.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
    // Calls between entry points must not reach another HIP runtime in the process.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-Bsymbolic-functions");
    println!("cargo::rerun-if-changed={HANDWRITTEN}\ncargo::rerun-if-changed={HEADERS}");

    let bindings = env::var("DEP_HIP_ABI_BINDINGS")?;
    let read = |name| Ok::<_, Box<dyn Error>>(Declarations::of(parse(&Path::new(&bindings).join(name))?));
    let apis = Apis::new(read("cuda.rs")?, read("hip.rs")?);
    let header = |name| fs::read_to_string(Path::new(HEADERS).join(name));
    let renamings = header("runtime/per_thread_stream.h")? + &header("driver/per_thread_stream.h")?;
    let out = env::var("OUT_DIR")?;
    let write = |name, code: String| fs::write(Path::new(&out).join(name), code);
    let handwritten = Handwritten::find()?;
    let forms = header("driver/forms.inc")?;
    let variants =
        exports::per_thread(&apis, &handwritten, &renamings) + &exports::first_forms(&apis, &handwritten, &forms);
    write("exports.rs", exports::functions(&apis, &handwritten)? + &variants)?;
    write("device_attributes.rs", exports::pairs(&apis.twin_values("CUdevice_attribute_enum")))?;
    Ok(write("forms.rs", exports::forms(&forms))?)
}

fn parse(path: &Path) -> Result<Vec<Item>, Box<dyn Error>> {
    Ok(syn::parse_file(&fs::read_to_string(path)?).map_err(|why| format!("{}: {why}", path.display()))?.items)
}

/// What the files of src/api/cuda define, and in which module each is.
#[derive(Default)]
pub struct Handwritten {
    /// Functions, and the names under which `pub use` repeats them.
    bodies: HashMap<String, String>,
    /// `extern "C"` functions, which need nothing generated.
    exports: HashMap<String, String>,
}

impl Handwritten {
    fn find() -> Result<Self, Box<dyn Error>> {
        let mut found = Self::default();
        for file in fs::read_dir(HANDWRITTEN)? {
            let path = file?.path();
            let Some(module) = path.file_name().and_then(|it| it.to_str()?.strip_suffix(".rs")) else { continue };
            for item in parse(&path)? {
                match item {
                    Item::Fn(it) if it.sig.abi.is_some() => {
                        drop(found.exports.insert(it.sig.ident.to_string(), module.into()))
                    }
                    Item::Fn(it) => drop(found.bodies.insert(it.sig.ident.to_string(), module.into())),
                    Item::Use(it) if matches!(it.vis, Visibility::Public(_)) => found.add_synonyms(module, &it.tree),
                    _ => {}
                }
            }
        }
        Ok(found)
    }

    fn add_synonyms(&mut self, module: &str, tree: &UseTree) {
        match tree {
            UseTree::Path(it) => self.add_synonyms(module, &it.tree),
            UseTree::Group(it) => it.items.iter().for_each(|it| self.add_synonyms(module, it)),
            UseTree::Rename(it) => drop(self.bodies.insert(it.rename.to_string(), module.into())),
            _ => {}
        }
    }
}
