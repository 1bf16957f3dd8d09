//! What a set of C headers declares, in a form that can be compared.

use std::collections::BTreeMap;
use std::process::Command;

use quote::ToTokens;
use syn::{Field, FnArg, ForeignItem, Item, Signature};

/// What a set of headers declares, such as `constant hipSuccess` or `Offset of field: dim3::y`, and the value of each.
#[derive(Default)]
pub struct Facts {
    values: BTreeMap<String, String>,
    aliases: BTreeMap<String, String>,
}

impl Facts {
    /// `files` is a pattern for the paths of the headers that count.
    pub fn of(headers: &[&str], files: &str, flags: &[&str]) -> Self {
        let bindings = bindgen::builder()
            .header_contents("all.h", &headers.iter().map(|it| format!("#include <{it}>\n")).collect::<String>())
            .clang_args(flags)
            .allowlist_file(files)
            .blocklist_file(".*hip_vector_types.h")
            .generate_comments(false)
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

    pub fn with_typedefs(mut self) -> Self {
        self.values.extend(self.aliases.iter().map(|(name, meaning)| (format!("typedef {name}"), meaning.clone())));
        self
    }

    /// Adds the macros that are no numbers, and that stand for something. The value of each is what it expands to.
    pub fn with_macros(mut self, headers: &[&str], flags: &[&str]) -> Self {
        let mut gcc = Command::new("gcc");
        gcc.args(["-xc", "-E", "-dM", "/dev/null"]).args(flags).args(headers.iter().flat_map(|it| ["-include", it]));
        let listing = String::from_utf8(gcc.output().expect("gcc runs").stdout).expect("the macros are text");
        let macros: BTreeMap<_, _> =
            listing.lines().filter_map(|it| it.strip_prefix("#define ")?.split_once(' ')).collect();
        for (name, _) in macros.iter().filter(|(name, _)| name.to_lowercase().starts_with("cu") && !name.contains('('))
        {
            let mut meaning = *name;
            // NVIDIA wraps a function's symbol in a macro that may add a suffix, which the functions' facts cover.
            while let Some(next) = macros.get(meaning).filter(|next| **next != meaning) {
                meaning = next;
            }
            if !meaning.starts_with("__CUDA") && !meaning.starts_with(|it: char| it.is_ascii_digit()) {
                self.state(format!("macro {name}"), meaning.replace(' ', "").replace("(int)", ""));
            }
        }
        self
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.values.keys()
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

    pub fn value(&self, fact: &str) -> Option<String> {
        self.values.get(fact).map(|value| self.without_aliases(value))
    }

    /// Also without the names of a callback's parameters.
    fn without_aliases(&self, tokens: &str) -> String {
        let resolve = |token: &str| match self.aliases.get(token) {
            Some(meaning) => self.without_aliases(meaning),
            None => token.replace("c_uint", "u32").replace("c_int", "i32"),
        };
        let tokens = tokens.replace(":: std :: os :: raw :: ", "").replace('(', "( ").replace(')', " )");
        let words: Vec<_> = tokens.split_whitespace().collect();
        let types = words.iter().enumerate().filter(|(at, _)| words.get(at + 1) != Some(&":"));
        types.map(|(_, word)| resolve(word)).collect::<Vec<_>>().join(" ")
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
