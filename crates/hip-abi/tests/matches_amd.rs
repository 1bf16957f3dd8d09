//! Every constant, struct layout and function signature of AMD's own headers must be the same in ours.

use std::collections::BTreeMap;
use std::process::{Command, Stdio};

use quote::ToTokens;
use syn::{Field, FnArg, ForeignItem, Item, Signature};

/// Facts of AMD's that start with one of these are not compared.
const EXCUSED: &[&str] = &[
    // Their headers are a release ahead.
    "constant HIP_VERSION",
    // Not meant for programs.
    "constant __",
    "constant GENERIC_GRID_LAUNCH",
    "constant HIP_DEPRECATED_MSG",
    "function __hipGetPCH",
    "function hipApiName",
    // HIP 7.1 declares the option lists with one `*` too many.
    "function hipLibraryLoad",
];

/// What a set of headers declares, such as `constant hipSuccess` or `Offset of field: dim3::y`, and the value of each.
#[derive(Default)]
struct Facts {
    values: BTreeMap<String, String>,
    aliases: BTreeMap<String, String>,
}

impl Facts {
    fn of(include: &str, flags: &[&str]) -> Self {
        let bindings = bindgen::builder()
            .header_contents("all.h", "#include <hip/hip_runtime_api.h>\n#include <hip/library_types.h>")
            .clang_args(["-D__HIP_PLATFORM_AMD__", "-I", include])
            .clang_args(flags)
            .allowlist_file(".*/hip/.*")
            .blocklist_file(".*vector_types.h")
            .prepend_enum_name(false)
            .formatter(bindgen::Formatter::None)
            .generate()
            .expect("the headers parse");
        let mut facts = Self::default();
        syn::parse_file(&bindings.to_string())
            .expect("the bindings parse")
            .items
            .iter()
            .for_each(|item| facts.add(item));
        facts
    }

    fn add(&mut self, item: &Item) {
        match item {
            Item::Const(layout) if layout.ident == "_" => self.add_layout(&text(&layout.expr)),
            Item::Const(constant) => self.state(format!("constant {}", constant.ident), text(&constant.expr)),
            Item::Struct(it) => self.add_fields(&it.ident, &it.fields),
            Item::Union(it) => self.add_fields(&it.ident, &it.fields.named),
            Item::Type(alias) => drop(self.aliases.insert(alias.ident.to_string(), text(&alias.ty))),
            Item::Use(renaming) => {
                if let ["self", "::", original, "as", alias] = text(&renaming.tree).split(' ').collect::<Vec<_>>()[..] {
                    self.aliases.insert(alias.into(), original.into());
                }
            }
            Item::ForeignMod(block) => block.items.iter().for_each(|item| {
                if let ForeignItem::Fn(function) = item {
                    self.state(format!("function {}", function.sig.ident), signature(&function.sig));
                }
            }),
            _ => {}
        }
    }

    /// bindgen asserts layouts as `["Size of dim3"][size_of::<dim3>() - 12usize];`.
    fn add_layout(&mut self, assertions: &str) {
        for assertion in assertions.split(';') {
            if let (Some(fact), Some((_, value))) = (assertion.split('"').nth(1), assertion.rsplit_once("- ")) {
                self.state(fact.into(), value.into());
            }
        }
    }

    fn add_fields<'a>(&mut self, owner: &syn::Ident, fields: impl IntoIterator<Item = &'a Field>) {
        for field in fields {
            self.state(format!("type of {owner}::{}", text(&field.ident)), text(&field.ty));
        }
    }

    fn state(&mut self, fact: String, value: String) {
        self.values.insert(fact, value);
    }

    fn value(&self, fact: &str) -> Option<String> {
        self.values.get(fact).map(|value| self.without_aliases(value))
    }

    fn without_aliases(&self, tokens: &str) -> String {
        let resolve = |token: &str| match self.aliases.get(token) {
            Some(meaning) => self.without_aliases(meaning),
            None => token.replace("c_uint", "u32").replace("c_int", "i32"),
        };
        tokens.replace(":: std :: os :: raw :: ", "").split(' ').map(resolve).collect::<Vec<_>>().join(" ")
    }
}

fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}

fn signature(function: &Signature) -> String {
    let types =
        function.inputs.iter().filter_map(|it| if let FnArg::Typed(it) = it { Some(text(&it.ty)) } else { None });
    format!("( {} ) {}", types.collect::<Vec<_>>().join(" , "), text(&function.output))
}

fn amd_include() -> String {
    let install = Command::new("../../scripts/install-amd-headers").stderr(Stdio::inherit()).output().unwrap();
    assert!(install.status.success(), "AMD's headers could not be installed");
    String::from_utf8(install.stdout).unwrap().trim_end().into()
}

#[test]
fn constants_layouts_and_signatures_are_amds() {
    let theirs = Facts::of(&amd_include(), &[]);
    let ours = [Facts::of("../../include", &[]), Facts::of("../../include", &["-DHIP_API_PER_THREAD_DEFAULT_STREAM"])];
    let compared: Vec<_> = theirs.values.keys().filter(|fact| !EXCUSED.iter().any(|it| fact.starts_with(it))).collect();
    let difference = |fact: &&String| {
        let (want, got) = (theirs.value(fact), ours.iter().find_map(|ours| ours.value(fact)));
        (want != got).then(|| format!("{fact}: {got:?}, but AMD has {want:?}"))
    };
    let differences: Vec<_> = compared.iter().filter_map(difference).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    println!("{} facts compared", compared.len());
    assert!(compared.len() > 2000, "AMD's headers were not read whole");
}
