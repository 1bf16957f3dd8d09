//! CUDA's names and their HIP twins. hipify renames by these tables, and the runtime's CUDA functions are generated
//! from them.
//!
//! A table is a text file in tables/. A line `CUDA = HIP` pairs two names, or, where indented words follow it, two
//! prefixes: each word continues both.
//!
//! | Notation | Meaning |
//! |---|---|
//! | `~` for `=` | HIP spells the words in camel case: `WARP_SIZE` as `WarpSize` |
//! | `= ?` | HIP has no twin |
//! | `{S,D}` | each of these |
//! | `[_v2]` | CUDA has the name with and without this, and HIP without |
//! | a final `*` | any name that starts so, and that no other entry has |

mod gaps;

pub use gaps::{GAPS, Gap, gap_of};

pub struct Table {
    pub name: &'static str,
    text: &'static str,
}

macro_rules! tables {
    ($($name:literal),*) => {
        &[$(Table { name: $name, text: include_str!(concat!("../tables/", $name, ".txt")) }),*]
    };
}

/// The host APIs that hipspv implements.
#[rustfmt::skip]
pub const API: &[Table] = tables![
    "runtime_functions", "runtime_types", "runtime_codes", "driver_functions", "driver_types", "driver_codes", "rtc"
];
/// The data types, whose names in include/cuda are macros for HIP's.
pub const DATA_TYPES: &[Table] = tables!["half", "bfloat16", "fp8", "complex", "math_constants"];
pub const OTHERS: &[Table] = tables!["language", "blas", "sparse", "solver", "fft", "random", "other_libraries"];
pub const HEADERS: &[Table] = tables!["headers"];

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

/// A function's name without the number of its form, as in `cuMemAlloc_v2`.
pub fn unnumbered(function: &str) -> &str {
    function.rsplit_once("_v").filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(function, |(name, _)| name)
}
