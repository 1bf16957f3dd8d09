//! The tables of CUDA's names and their HIP twins, which hipify and the headers in include/cuda share.
//!
//! A table is a text file in names/. A line `CUDA = HIP` pairs two names, or, where indented words follow it, two
//! prefixes: each word continues both.
//!
//! | Notation | Meaning |
//! |---|---|
//! | `~` for `=` | HIP spells the words in camel case: `WARP_SIZE` as `WarpSize` |
//! | `= ?` | HIP has no twin |
//! | `{S,D}` | each of these |
//! | `[_v2]` | CUDA has the name with and without this, and HIP without |
//! | a final `*` | any name that starts so, and that no other entry has |

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub struct Table {
    pub name: &'static str,
    text: &'static str,
}

macro_rules! tables {
    ($($name:literal),*) => {
        &[$(Table { name: $name, text: include_str!(concat!("tables/", $name, ".txt")) }),*]
    };
}

/// The parts of CUDA whose twins hipspv itself implements.
#[rustfmt::skip]
pub const CORE: &[Table] = tables![
    "runtime_functions", "runtime_types", "runtime_codes", "driver_functions", "driver_types", "driver_codes",
    "rtc", "half", "bfloat16", "fp8", "complex", "math_constants"
];
pub const OTHERS: &[Table] = tables!["language", "blas", "sparse", "solver", "fft", "random", "other_libraries"];
pub const HEADERS: &[Table] = tables!["headers"];

pub(crate) static IDENTIFIERS: LazyLock<Index> = LazyLock::new(|| Index::of(CORE.iter().chain(OTHERS)));
pub(crate) static INCLUDES: LazyLock<Index> = LazyLock::new(|| Index::of(HEADERS.iter()));

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub cuda: String,
    pub hip: Option<String>,
}

impl Table {
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        let mut lines = self.text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
        while let Some(heading) = lines.next() {
            let rule = Rule::parse(heading);
            let continuations = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(' ')));
            let words: Vec<_> = continuations.flat_map(str::split_whitespace).collect();
            for word in if words.is_empty() { vec![""] } else { words } {
                rule.apply(word, &mut entries);
            }
        }
        entries
    }
}

struct Rule {
    cuda: &'static str,
    hip: Option<&'static str>,
    camel_case: bool,
}

impl Rule {
    fn parse(line: &'static str) -> Self {
        let [cuda, sign @ ("=" | "~"), hip] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("a table of names has the malformed line `{line}`")
        };
        Self { cuda, hip: (hip != "?").then_some(hip), camel_case: sign == "~" }
    }

    fn apply(&self, word: &str, entries: &mut Vec<Entry>) {
        for (cuda_word, hip_word) in expand(word) {
            let hip_word = if self.camel_case { camel_case(&hip_word) } else { hip_word };
            entries.extend(expand(self.cuda).into_iter().map(|(prefix, _)| Entry {
                cuda: prefix + &cuda_word,
                hip: self.hip.map(|prefix| format!("{prefix}{hip_word}")),
            }));
        }
    }
}

/// Each CUDA spelling of a word with braces and brackets, beside HIP's.
fn expand(word: &str) -> Vec<(String, String)> {
    let Some(open) = word.find(['{', '[']) else { return vec![(word.to_owned(), word.to_owned())] };
    let (head, only_in_cuda) = (&word[..open], word[open..].starts_with('['));
    let (group, tail) = word[open + 1..].split_once(['}', ']']).expect("a group in a table of names is closed");
    let choices = only_in_cuda.then_some("").into_iter().chain(group.split(','));
    let tails = expand(tail);
    choices
        .flat_map(|choice| tails.iter().map(move |tail| (choice, if only_in_cuda { "" } else { choice }, tail)))
        .map(|(cuda, hip, tail)| (format!("{head}{cuda}{}", tail.0), format!("{head}{hip}{}", tail.1)))
        .collect()
}

fn camel_case(word: &str) -> String {
    word.split('_')
        .filter(|part| !part.is_empty())
        .map(|part| part[..1].to_owned() + &part[1..].to_lowercase())
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Twin<'a> {
    Named(&'a str),
    Missing,
}

#[derive(Default)]
pub(crate) struct Index {
    exact: FxHashMap<Vec<u8>, Option<String>>,
    /// Keyed by their first bytes, which few of a program's own names share.
    families: FxHashMap<[u8; 3], Vec<Entry>>,
}

impl Index {
    fn of<'a>(tables: impl Iterator<Item = &'a Table>) -> Self {
        let mut index = Self::default();
        for Entry { cuda, hip } in tables.flat_map(Table::entries) {
            match cuda.strip_suffix('*').and_then(|prefix| Some((prefix, prefix.as_bytes().first_chunk()?))) {
                Some((prefix, key)) => index.families.entry(*key).or_default().push(Entry { cuda: prefix.into(), hip }),
                None => _ = index.exact.insert(cuda.into_bytes(), hip),
            }
        }
        index
    }

    /// `None` for a name that is not CUDA's.
    pub fn twin(&self, name: &[u8]) -> Option<Twin<'_>> {
        let in_family = || {
            let families = self.families.get(name.first_chunk::<3>()?)?;
            families.iter().find(|family| name.starts_with(family.cuda.as_bytes())).map(|family| &family.hip)
        };
        Some(self.exact.get(name).or_else(in_family)?.as_deref().map_or(Twin::Missing, Twin::Named))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_is_read() {
        for (cuda, hip) in [
            ("cudaMalloc", "hipMalloc"),
            ("cudaDeviceProp", "hipDeviceProp_t"),
            ("cublasZgemm_v2_64", "hipblasZgemm_64"),
            ("cuMemAlloc_v2", "hipMalloc"),
            ("CU_DEVICE_ATTRIBUTE_WARP_SIZE", "hipDeviceAttributeWarpSize"),
        ] {
            assert_eq!(IDENTIFIERS.twin(cuda.as_bytes()), Some(Twin::Named(hip)));
        }
        assert_eq!(IDENTIFIERS.twin(b"cudaD3D11GetDevice"), Some(Twin::Missing));
        assert_eq!(IDENTIFIERS.twin(b"cudaHelper"), None);
    }

    #[test]
    fn no_name_is_listed_twice() {
        let mut seen = rustc_hash::FxHashSet::default();
        for entry in CORE.iter().chain(OTHERS).flat_map(Table::entries) {
            assert!(seen.insert(entry.cuda.clone()), "{entry:?}");
        }
    }

    #[test]
    fn no_twin_would_be_renamed_by_a_second_run() {
        for (tables, index) in [(CORE, &IDENTIFIERS), (OTHERS, &IDENTIFIERS), (HEADERS, &INCLUDES)] {
            for hip in tables.iter().flat_map(Table::entries).filter_map(|entry| entry.hip) {
                assert_eq!(index.twin(hip.as_bytes()), None, "{hip}");
            }
        }
    }
}
