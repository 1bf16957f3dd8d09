//! What the summary and the timeline call each activity.

use std::borrow::Cow;
use std::collections::HashMap;

use formats::bundle::short_name;
use formats::profile_log::{Activity, Record};

/// Demangling is slow, and a program may launch one kernel a million times.
pub struct Labels<'a>(HashMap<&'a str, String>);

impl<'a> Labels<'a> {
    pub fn of(records: &'a [Record]) -> Self {
        let (mut kernels, mut uses) = (HashMap::new(), HashMap::<String, u32>::new());
        for record in records {
            if let Activity::Kernel { name, .. } | Activity::Build { kernel: name, .. } = &record.activity {
                kernels.entry(name.as_str()).or_insert_with(|| {
                    // Kernels stay apart, though their names may be the same once shortened.
                    let short = short_name(name);
                    let count = *uses.entry(short.clone()).and_modify(|count| *count += 1).or_insert(1);
                    if count == 1 { short } else { format!("{short} #{count}") }
                });
            }
        }
        Self(kernels)
    }

    pub fn get(&'a self, activity: &'a Activity) -> Cow<'a, str> {
        match activity {
            Activity::Call(name) | Activity::Range { name, .. } | Activity::Mark(name) => name.into(),
            Activity::Kernel { name, emulates_doubles: true, .. } => {
                format!("{} [doubles emulated]", self.0[&**name]).into()
            }
            Activity::Kernel { name, .. } => (&self.0[&**name]).into(),
            Activity::Build { kernel, from_cache: false } => format!("build {}", self.0[&**kernel]).into(),
            Activity::Build { kernel, from_cache: true } => format!("load {}", self.0[&**kernel]).into(),
            Activity::Copy { from, to, .. } => format!("{} to {}", from.name(), to.name()).into(),
            Activity::Fill { .. } => "fill".into(),
            Activity::HostFunction => "host function".into(),
        }
    }
}

/// A table of the summary, and a category of the timeline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Kernels,
    Copies,
    HostFunctions,
    Builds,
    Calls,
    Ranges,
}

impl Group {
    pub fn of(activity: &Activity) -> Self {
        match activity {
            Activity::Kernel { .. } => Self::Kernels,
            Activity::Copy { .. } | Activity::Fill { .. } => Self::Copies,
            Activity::HostFunction => Self::HostFunctions,
            Activity::Build { .. } => Self::Builds,
            Activity::Call(_) => Self::Calls,
            Activity::Range { .. } | Activity::Mark(_) => Self::Ranges,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Kernels => "Kernels",
            Self::Copies => "Copies and fills",
            Self::HostFunctions => "Host functions",
            Self::Builds => "Building kernels",
            Self::Calls => "API calls",
            Self::Ranges => "NVTX ranges and marks",
        }
    }
}
