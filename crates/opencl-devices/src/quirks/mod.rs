//! The faults of drivers that hipspv works around. Code elsewhere asks whether a device has a quirk, and never who
//! made it.

pub(crate) mod compiler_options;
pub(crate) mod inexact_math;
mod table;

use std::fmt;
use std::ops::Range;

use strum::{Display, EnumIter, IntoEnumIterator, IntoStaticStr};
pub use table::TABLE;

/// A workaround that can be switched. [`TABLE`] says what each does, and which drivers need it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Quirk {
    BarrierRecomputation,
    CachedVolatiles,
    ChosenLocals,
    ConstantDivisors,
    Copysign,
    DenormalFmod,
    DenormalRsqrt,
    DispatchLoops,
    DivergentShuffles,
    DivisionTraps,
    DoubleRounding,
    DroppedSubmissions,
    DynamicShared,
    EarlyExits,
    Fabs,
    FloatModes,
    FunctionCalls,
    HalfRounding,
    HoistedLoads,
    HoistedPolls,
    InexactMath,
    InnerLoopVectoriser,
    IntrinsicWidths,
    Joins,
    Ldexp,
    LoopPeeling,
    LoopPointers,
    LoopUnswitching,
    NanComparisons,
    NanToInteger,
    NanToUnsigned,
    NarrowClock,
    NarrowNegations,
    NarrowOffsets,
    NegatedSigns,
    NegativeZeroSelects,
    ParallelOuterLoops,
    PointerCycles,
    RacingQueues,
    ScalarToVector,
    SharedVariables,
    SilentFaults,
    SolePointer,
    SpeculatedDivisions,
    SpeculatedPrivateLoads,
    SpeculatedUniformLoads,
    StaleCaches,
    TypedConstants,
    UnfusedDoubles,
    UniformNegations,
    UntrackedBuffers,
    UntypedAtomics,
    WideConversions,
    WorkItemLoops,
    ZeroDividends,
    ZeroDivisors,
}

/// A driver, on the devices where it has a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Affected {
    #[strum(to_string = "Intel's CPU runtime")]
    IntelCpu,
    #[strum(to_string = "Intel's GPU runtime")]
    IntelGpu,
    /// Any of rusticl's devices.
    Mesa,
    /// Zink counts as one, whatever it runs on.
    #[strum(to_string = "Mesa on a GPU")]
    MesaGpu,
    /// Also as lavapipe, below zink.
    #[strum(to_string = "Mesa's llvmpipe")]
    Llvmpipe,
    #[strum(to_string = "Mesa's zink")]
    Zink,
    #[strum(to_string = "zink on NVIDIA")]
    ZinkOnNvidia,
    /// Its compiler, which serves OpenCL and Vulkan.
    #[strum(to_string = "NVIDIA")]
    Nvidia,
    #[strum(to_string = "PoCL")]
    Pocl,
    #[strum(to_string = "PoCL on a CPU")]
    PoclCpu,
}

/// The first two numbers of `CL_DRIVER_VERSION`.
pub type Version = [u32; 2];

pub const ALL_VERSIONS: Range<Version> = [0, 0]..[u32::MAX, 0];

pub struct Row {
    pub quirk: Quirk,
    pub driver: Affected,
    pub versions: Range<Version>,
    pub fault: &'static str,
    pub workaround: &'static str,
    /// The program below tests/programs that fails without the workaround.
    pub reproducer: &'static str,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Quirks(u64);

impl Quirks {
    pub fn of(drivers: &[Affected], version: Version) -> Self {
        let rows = TABLE.iter().filter(|row| drivers.contains(&row.driver) && row.versions.contains(&version));
        rows.map(|row| row.quirk).collect()
    }

    pub fn contains(self, quirk: Quirk) -> bool {
        self.0 >> quirk as u32 & 1 != 0
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Quirk> {
        Quirk::iter().filter(move |&quirk| self.contains(quirk))
    }
}

impl FromIterator<Quirk> for Quirks {
    fn from_iter<I: IntoIterator<Item = Quirk>>(quirks: I) -> Self {
        Self(quirks.into_iter().fold(0, |bits, quirk| bits | 1 << quirk as u32))
    }
}

impl fmt::Debug for Quirks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// A number that is missing counts as zero.
pub(crate) fn parse_version(text: &str) -> Version {
    let mut numbers = text.split(|it: char| !it.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_holds_for_its_versions_alone() {
        let has_own_option =
            |text| Quirks::of(&[Affected::IntelCpu], parse_version(text)).contains(Quirk::ScalarToVector);
        assert_eq!(["2025.20.10.0.23", "2026.21.6.0.17_160000", "2027.1"].map(has_own_option), [false, true, false]);
        assert_eq!(["3.1+debian", "7", ""].map(parse_version), [[3, 1], [7, 0], [0, 0]]);
    }

    #[test]
    fn every_quirk_has_a_row_and_a_bit() {
        assert!(Quirk::iter().all(|quirk| TABLE.iter().any(|row| row.quirk == quirk) && (quirk as u32) < u64::BITS));
    }
}
