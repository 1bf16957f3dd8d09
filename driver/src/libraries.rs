//! Our libraries, and the vendors' names for them.

const TABLE: &str = include_str!("../../libraries/names.txt");

/// Each of ours, with the names and versions that it stands for.
fn rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
}

/// Whether a file of this name is one of them.
pub fn is_ours(file: &str) -> bool {
    let name = file.strip_prefix("lib").and_then(|rest| rest.split_once(".so")).map_or("", |(name, _)| name);
    rows().any(|(library, _)| library == name) || serving(name).is_some()
}

/// The library that serves `-lNAME`, if it is one of ours.
pub fn serving(name: &str) -> Option<&'static str> {
    let name = name.strip_suffix("_static").unwrap_or(name);
    let is_named = |names: &str| names.split(' ').any(|it| it.split_once('.').is_some_and(|it| it.0 == name));
    rows().find(|(_, names)| is_named(names)).map(|(library, _)| library)
}
