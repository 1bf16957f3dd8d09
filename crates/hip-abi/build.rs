//! Translates the public headers to Rust, so that each type and constant is written once.

use std::error::Error;
use std::ffi::CString;
use std::path::Path;
use std::{env, fs};

use quote::{format_ident, quote};
use syn::{File, ForeignItem, Item, Signature, Type};

const INCLUDE: &str = "../../include/hip";

fn main() -> Result<(), Box<dyn Error>> {
    let bindings = headers().generate()?.to_string();
    let per_thread = headers().clang_arg("-DHIP_API_PER_THREAD_DEFAULT_STREAM").generate()?.to_string();
    let parsed = syn::parse_file(&bindings)?;
    let names = names_of("hipError_t", "ERROR_NAMES", &parsed) + &names_of("hiprtcResult", "RTC_RESULT_NAMES", &parsed);
    let variants = per_thread_variants(&syn::parse_file(&per_thread)?);
    fs::write(Path::new(&env::var("OUT_DIR")?).join("bindings.rs"), [bindings, names, variants].join("\n"))?;
    Ok(())
}

fn headers() -> bindgen::Builder {
    bindgen::builder()
        .headers(
            ["hip_runtime_api.h", "hiprtc.h", "detail/texture_descriptor.h"].map(|name| format!("{INCLUDE}/{name}")),
        )
        .allowlist_file(".*/include/hip/.*")
        .blocklist_file(".*/hip_vector_types.h")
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
    quote!(pub(crate) const #table: &[(u32, &::std::ffi::CStr)] = &[#(#entries),*];).to_string()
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
