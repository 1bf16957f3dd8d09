//! The runtime's modules are layers. This reads their sources, and fails where one reaches up or sideways.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::buffer::Cursor;
use syn::parse::{ParseStream, Parser};
use syn::{Item, Type};
use walkdir::WalkDir;

/// From the top. A module may use only those in later rows.
const LAYERS: &[&[&str]] = &[
    &["api"],
    &["lifecycle"],
    &["graph"],
    &["submit"],
    &["code", "texture", "transfer"],
    &["stream"],
    &["report"],
    &["memory"],
    &["check", "device", "profile"],
    &["opencl"],
    &["cache", "process", "stack", "thread"],
    &["error"],
];

/// Each file's text, by its path under src/.
type Sources = BTreeMap<String, String>;

fn row_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

/// The modules from the crate's root down to a file's own.
fn module_path(file: &str) -> Vec<&str> {
    file.trim_end_matches(".rs").split('/').filter(|&name| name != "mod" && name != "lib").collect()
}

/// What follows `::`, if the cursor is at that.
fn after_separator(cursor: Cursor) -> Option<Cursor> {
    (0..2).try_fold(cursor, |cursor, _| cursor.punct().filter(|(it, _)| it.as_char() == ':').map(|(_, rest)| rest))
}

/// The first name of a path, or of each path in braces. A glob or `self` counts as a name, and has no layer.
fn first_names(cursor: Cursor, names: &mut BTreeSet<String>) {
    let Some((mut inside, ..)) = cursor.any_group() else {
        names.extend(cursor.token_tree().map(|(token, _)| token.to_string()));
        return;
    };
    first_names(inside, names);
    while let Some((token, rest)) = inside.token_tree() {
        if token.to_string() == "," {
            first_names(rest, names);
        }
        inside = rest;
    }
}

/// Collects what paths name in the crate's root, for code that is `depth` modules below it. It goes by tokens, since a
/// syntax tree does not look into macros.
fn names_in_root(mut cursor: Cursor, depth: usize, names: &mut BTreeSet<String>) {
    let mut opens_module = false;
    while let Some((token, rest)) = cursor.token_tree() {
        let word = cursor.ident().map(|(word, _)| word.to_string());
        if let Some((inside, ..)) = cursor.any_group() {
            names_in_root(inside, depth + usize::from(opens_module), names);
        }
        opens_module = word.is_some() && (opens_module || word.as_deref() == Some("mod"));
        let (mut path, mut levels) = (cursor, 0);
        while let Some(next) = path.ident().filter(|(word, _)| word == "super").and_then(|it| after_separator(it.1)) {
            (path, levels) = (next, levels + 1);
        }
        if levels == depth {
            first_names(path, names);
        } else if let Some(path) = after_separator(rest).filter(|_| word.is_some() && token.to_string() == "crate") {
            first_names(path, names);
        }
        cursor = if levels > 0 { path } else { rest };
    }
}

fn used_modules(text: &str, depth: usize) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let scan = |input: ParseStream| {
        input.step(|cursor| {
            names_in_root(*cursor, depth, &mut names);
            Ok(((), Cursor::empty()))
        })
    };
    scan.parse_str(text).expect("the source is Rust");
    names
}

fn items(text: &str) -> Vec<Item> {
    syn::parse_file(text).expect("the source is Rust").items
}

fn declared_type(item: &Item) -> Option<String> {
    match item {
        Item::Struct(it) => Some(it.ident.to_string()),
        Item::Enum(it) => Some(it.ident.to_string()),
        _ => None,
    }
}

/// The type that an inherent `impl` gives methods to.
fn extended_type(item: &Item) -> Option<String> {
    let Item::Impl(block) = item else { return None };
    let Type::Path(of) = &*block.self_ty else { return None };
    of.path.segments.last().filter(|_| block.trait_.is_none()).map(|last| last.ident.to_string())
}

fn violations(sources: &Sources) -> Vec<String> {
    let (mut found, mut declared, mut extended) = (Vec::new(), BTreeSet::new(), Vec::new());
    for (file, text) in sources {
        let (path, items) = (module_path(file), items(text));
        let Some(&module) = path.first() else {
            // Anything else in the root would be in no layer.
            let is_layer = |item: &Item| matches!(item, Item::Mod(it) if it.content.is_none());
            found.extend((!items.iter().all(is_layer)).then(|| format!("{file} does more than list modules")));
            continue;
        };
        let Some(row) = row_of(module) else {
            found.push(format!("{file} is in no layer"));
            continue;
        };
        let is_allowed = |used: &String| used == module || row_of(used) > Some(row);
        let forbidden = used_modules(text, path.len()).into_iter().filter(|used| !is_allowed(used));
        found.extend(forbidden.map(|used| format!("{file} uses {used}")));
        declared.extend(items.iter().filter_map(declared_type).map(|name| (module, name)));
        extended.extend(items.iter().filter_map(extended_type).map(|name| (file, (module, name))));
    }
    // A lower layer could call such a method without naming the higher one.
    extended.retain(|(_, owner)| !declared.contains(owner));
    found.extend(extended.iter().map(|(file, (_, name))| format!("{file} adds methods to {name}")));
    found
}

#[test]
fn every_module_uses_only_lower_layers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let sources: Sources = files
        .filter(|path| path.extension().is_some_and(|it| it == "rs"))
        .map(|path| (path.strip_prefix(&root).unwrap().display().to_string(), fs::read_to_string(&path).unwrap()))
        .collect();
    assert_eq!(violations(&sources), [""; 0]);
    let modules: BTreeSet<_> = sources.keys().filter_map(|file| module_path(file).first().copied()).collect();
    assert_eq!(modules, LAYERS.concat().into_iter().collect());
}

#[test]
fn every_way_out_of_a_layer_is_found() {
    let check = |file: &str, text: &str| violations(&Sources::from([(file.into(), text.into())])).join("; ");
    for text in [
        "use crate::stream::Stream;",
        "use crate::{device::{Device, Settings}, stream};",
        "fn f() { crate::stream::drain() }",
        "fn f() { log!(\"{}\", crate::stream::count()) }",
        "use super::super::stream;",
        "mod tests { use super::super::super::stream; }",
    ] {
        assert_eq!(check("memory/pool.rs", text), "memory/pool.rs uses stream", "{text}");
    }
    assert_eq!(check("memory/mod.rs", "use super::graph;"), "memory/mod.rs uses graph");
    assert_eq!(check("memory/mod.rs", "use crate::*;"), "memory/mod.rs uses *");
    assert_eq!(check("code/mod.rs", "use crate::transfer;"), "code/mod.rs uses transfer");
    assert_eq!(check("submit/mod.rs", "impl Stream {}"), "submit/mod.rs adds methods to Stream");
    assert_eq!(check("extras.rs", ""), "extras.rs is in no layer");
    assert_eq!(check("lib.rs", "mod extras {}"), "lib.rs does more than list modules");
    let lawful =
        "use super::stream; use crate::{device, memory::Kind}; pub(crate) mod tests { use super::super::api; }";
    assert_eq!(check("memory/pool.rs", lawful), "");
}
