//! What the environment asks for.

use std::env;

use strum::IntoEnumIterator;

use crate::quirks::{Quirk, Quirks};
use crate::{MemoryRoute, Route, WarpTier, complain};

pub(crate) struct Settings {
    pub visible_devices: Option<String>,
    pub device: Option<String>,
    pub route: Option<Route>,
    pub memory_route: Option<MemoryRoute>,
    /// Treat every device as a GPU whose memory is apart from the host's.
    pub separate_storage: bool,
    pub warp_tier: Option<WarpTier>,
    /// Abilities that devices are taken to lack.
    pub without: Vec<Ability>,
    pub without_quirks: Quirks,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ability {
    Fp16,
    Fp64,
    ExactDivision,
    FloatAtomics,
    LargeGroups,
}

impl Settings {
    pub fn from_environment() -> Self {
        let memory_routes = [("usm", MemoryRoute::Usm), ("svm", MemoryRoute::Svm), ("buffer", MemoryRoute::Buffer)];
        let tiers = [
            ("native", WarpTier::Native),
            ("predicated", WarpTier::Predicated),
            ("state-machine", WarpTier::StateMachine),
        ];
        let abilities = [
            ("fp16", Ability::Fp16),
            ("fp64", Ability::Fp64),
            ("exact-division", Ability::ExactDivision),
            ("float-atomics", Ability::FloatAtomics),
            ("large-groups", Ability::LargeGroups),
        ];
        let quirks = Vec::from_iter(Quirk::iter().map(|quirk| (quirk.into(), quirk)));
        Self {
            // As in HIP, an empty list hides every device.
            visible_devices: env::var("HIP_VISIBLE_DEVICES").ok(),
            device: text("HIPSPV_DEVICE"),
            route: choice("HIPSPV_ROUTE", &[("spirv", Route::Spirv), ("source", Route::Source)]),
            memory_route: choice("HIPSPV_MEMORY", &memory_routes),
            separate_storage: switch("HIPSPV_SEPARATE_STORAGE"),
            warp_tier: choice("HIPSPV_WARP_TIER", &tiers),
            without: list("HIPSPV_WITHOUT", &abilities),
            without_quirks: list("HIPSPV_WITHOUT_QUIRKS", &quirks).into_iter().collect(),
        }
    }
}

fn text(variable: &str) -> Option<String> {
    env::var_os(variable).map(|value| value.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}

pub fn switch(variable: &str) -> bool {
    text(variable).is_some_and(|value| value != "0")
}

fn choice<T: Copy>(variable: &str, choices: &[(&str, T)]) -> Option<T> {
    meaning(variable, &text(variable)?, choices)
}

/// The meanings of the names in a variable, with commas between them.
pub fn list<T: Copy>(variable: &str, choices: &[(&str, T)]) -> Vec<T> {
    text(variable).iter().flat_map(|it| it.split(',')).filter_map(|it| meaning(variable, it.trim(), choices)).collect()
}

fn meaning<T: Copy>(variable: &str, value: &str, choices: &[(&str, T)]) -> Option<T> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
    if chosen.is_none() {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        complain!("ignoring {variable}={value}: the choices are {}", names.join(", "));
    }
    chosen.map(|(_, meaning)| *meaning)
}
