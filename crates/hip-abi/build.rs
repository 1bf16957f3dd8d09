//! Translates the public headers to Rust, so that each type and constant is written once.

use std::error::Error;
use std::ffi::CString;
use std::path::Path;
use std::{env, fs};

use bindgen::callbacks::{DeriveTrait, ImplementsTrait, ParseCallbacks};
use quote::{format_ident, quote};
use syn::{File, ForeignItem, Item, Signature, Type};

const INCLUDE: &str = "../../include";

fn main() -> Result<(), Box<dyn Error>> {
    let bindings = headers().generate()?.to_string();
    let per_thread = headers().clang_arg("-DHIP_API_PER_THREAD_DEFAULT_STREAM").generate()?.to_string();
    let parsed = syn::parse_file(&bindings)?;
    let names = names_of("hipError_t", "ERROR_NAMES", &parsed) + &names_of("hiprtcResult", "RTC_RESULT_NAMES", &parsed);
    let variants = per_thread_variants(&syn::parse_file(&per_thread)?);
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("hip.rs"), [bindings, names, variants].join("\n"))?;

    let bindings = cuda_headers().generate()?.to_string();
    let parsed = syn::parse_file(&bindings)?;
    let tables =
        [("cudaError", "ERROR_NAMES"), ("cudaError_enum", "RESULT_NAMES"), ("nvrtcResult", "RTC_RESULT_NAMES")];
    let names = tables.map(|(enumeration, table)| names_of(enumeration, table, &parsed)).concat();
    fs::write(Path::new(&out).join("cuda.rs"), bindings)?;
    // Rust code defines CUDA's functions, and calls none.
    let types = parsed.items.iter().filter(|item| !matches!(item, Item::ForeignMod(_)));
    fs::write(Path::new(&out).join("cuda_types.rs"), quote!(#(#types)*).to_string() + &names)?;
    println!("cargo::metadata=bindings={out}");
    Ok(())
}

fn headers() -> bindgen::Builder {
    builder("hip", &["hip_runtime_api.h", "hiprtc.h", "detail/texture_descriptor.h"])
        .blocklist_file(".*/hip_vector_types.h")
}

fn cuda_headers() -> bindgen::Builder {
    builder("cuda", &["cuda_gl_interop.h", "cuda_profiler_api.h", "cudaGL.h", "cudaProfiler.h", "nvrtc.h"])
        .blocklist_type("dim3")
        .parse_callbacks(Box::new(PlainData))
}

/// Tells bindgen that `dim3`, which CUDA shares with HIP, is no obstacle to deriving traits.
#[derive(Debug)]
struct PlainData;

impl ParseCallbacks for PlainData {
    fn blocklisted_type_implements_trait(&self, _name: &str, _trait: DeriveTrait) -> Option<ImplementsTrait> {
        Some(ImplementsTrait::Yes)
    }
}

fn builder(folder: &str, headers: &[&str]) -> bindgen::Builder {
    bindgen::builder()
        .headers(headers.iter().map(|name| format!("{INCLUDE}/{folder}/{name}")))
        .clang_args(["-I", INCLUDE])
        .allowlist_file(format!(".*/include/{folder}/.*"))
        .parse_callbacks(Box::new(bindgen::CargoCallbacks::new()))
        .prepend_enum_name(false)
        .derive_default(true)
        .layout_tests(false)
}

/// A table of the values and names of an enumeration.
fn names_of(enumeration: &str, table: &str, bindings: &File) -> String {
    let table = format_ident!("{table}");
    let entries = bindings.items.iter().filter_map(|item| {
        let Item::Const(constant) = item else { return None };
        let Type::Path(of) = &*constant.ty else { return None };
        let code = &constant.ident;
        let name = syn::LitCStr::new(&CString::new(code.to_string()).ok()?, code.span());
        of.path.is_ident(enumeration).then(|| quote!((#code, #name)))
    });
    quote!(pub const #table: &[(u32, &::std::ffi::CStr)] = &[#(#entries),*];).to_string()
}

fn functions(bindings: &File) -> impl Iterator<Item = &Signature> {
    let blocks = bindings.items.iter().filter_map(|item| if let Item::ForeignMod(it) = item { Some(it) } else { None });
    blocks.flat_map(|block| &block.items).filter_map(|item| match item {
        ForeignItem::Fn(function) => Some(&function.sig),
        _ => None,
    })
}

fn per_thread_variants(bindings: &File) -> String {
    let variants = functions(bindings).filter_map(|signature| {
        let variant = &signature.ident;
        let original = format_ident!("{}", variant.to_string().strip_suffix("_spt")?);
        let parameters = &signature.inputs;
        Some(quote!(#variant => #original(#parameters);))
    });
    let list = quote! {
        /// Hands the macro `$then` one `variant => original(parameter: Type, ..);` for each function that has a variant
        /// for the per-thread default stream.
        #[macro_export]
        macro_rules! per_thread_variants {
            ($then:ident) => { $then! { #(#variants)* } };
        }
    };
    list.to_string()
}
