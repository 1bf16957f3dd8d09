//! The functions of the device library that stand for PTX: see device-library/ptx.h.

use rustc_hash::FxHashMap;

use super::Ty;
use crate::llvm::Module;

pub struct Function {
    pub symbol: String,
    pub result: Ty,
    pub params: Vec<Ty>,
}

pub struct Library(FxHashMap<String, Function>);

impl Library {
    pub fn new(module: &Module) -> Self {
        let describe = |function: crate::llvm::Value| {
            let (symbol, ty) = (function.name(), function.value_type());
            let key = key(symbol.strip_prefix("ptx.")?);
            let params = ty.params().into_iter().map(Ty::of).collect::<Option<_>>()?;
            Some((key, Function { symbol, result: Ty::of(ty.result())?, params }))
        };
        Self(module.functions().filter_map(describe).collect())
    }

    pub fn find(&self, name: &str) -> Option<&Function> {
        self.0.get(&key(name))
    }

    #[cfg(test)]
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.0.values()
    }
}

/// Modifiers may come in any order, but for the types among themselves.
fn key(name: &str) -> String {
    let (name, second_result) = name.split_at(name.find('|').unwrap_or(name.len()));
    let is_type =
        |word: &str| word.starts_with(['b', 'u', 's', 'f', 't']) && word.ends_with(|it: char| it.is_ascii_digit());
    let mut words: Vec<&str> = name.split('.').collect();
    words[1..].sort_by_key(|&word| Some(word).filter(|word| !is_type(word)));
    words.join(".") + second_result
}
