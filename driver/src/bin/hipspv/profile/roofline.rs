//! Sets each kernel's work and time against its device's peak rates.

use std::collections::BTreeMap;

use formats::profile_log::{Activity, Record, Track, Work};

use super::labels::Labels;
use super::peaks::Peaks;
use super::summary::{Table, bytes, scaled, time};

/// A launch whose work would take less than this mostly waits to start.
const SHORT_SECONDS: f64 = 1e-6;

pub struct Roofline<'a> {
    pub peaks: &'a Peaks,
    /// The longest first.
    pub kernels: Vec<Kernel>,
}

/// The launches of one kernel whose work is known.
#[derive(Default)]
pub struct Kernel {
    pub name: String,
    launches: usize,
    work: Work,
    nanoseconds: f64,
    is_slowed: bool,
}

impl<'a> Roofline<'a> {
    /// One for each device that ran a kernel.
    pub fn all(records: &[Record], labels: &Labels, peaks: &'a [Peaks]) -> Vec<Self> {
        // Launches that did the same work are taken at their median time, so a first one that builds does not count.
        let mut times = BTreeMap::<_, BTreeMap<_, BTreeMap<_, Vec<u64>>>>::new();
        for Record { track, activity, nanoseconds, .. } in records {
            if let (Track::Stream { device, .. }, Activity::Kernel { counts: Some(counts), .. }) = (track, activity) {
                let kernel = times.entry(*device).or_default().entry(labels.get(activity)).or_default();
                kernel.entry((counts.is_slowed, counts.work)).or_default().push(*nanoseconds);
            }
        }
        let roofline = |(device, kernels): (usize, BTreeMap<_, _>)| {
            let mut kernels =
                Vec::from_iter(kernels.into_iter().map(|(name, times)| Kernel::new(String::from(name), times)));
            kernels.sort_by(|x, y| y.nanoseconds.total_cmp(&x.nanoseconds));
            Some(Self { peaks: peaks.get(device)?, kernels })
        };
        times.into_iter().filter_map(roofline).collect()
    }

    pub fn table(&self) -> Table {
        let Peaks { device, single, double, bandwidth } = self.peaks;
        let (single, double, bandwidth) = (operations(*single), operations(*double), bytes(*bandwidth));
        let row = |kernel: &Kernel| {
            let (bound, share) = kernel.bound(self.peaks);
            let each = |total: u64| total as f64 / kernel.launches as f64;
            vec![
                kernel.launches.to_string(),
                time((kernel.nanoseconds / kernel.launches as f64) as u128),
                operations(each(kernel.operations())),
                bytes(each(kernel.work.accessed_bytes)),
                bytes(each(kernel.work.distinct_bytes)),
                kernel.intensity().map_or("-".into(), |it| format!("{it:.3}")),
                operations(kernel.rate()) + "/s",
                bytes(kernel.work.distinct_bytes as f64 * 1e9 / kernel.nanoseconds) + "/s",
                bound.into(),
                format!("{:.0}%", 100.0 * share),
                format!("{}{}", kernel.name, if kernel.is_slowed { " [timed while counting]" } else { "" }),
            ]
        };
        Table {
            title: format!("Roofline of {device}: {single}/s in float, {double}/s in double, {bandwidth}/s"),
            headings: &[
                "Launches",
                "Time",
                "Operations",
                "Accessed",
                "Distinct",
                "FLOP/byte",
                "Rate",
                "Traffic",
                "Bound by",
                "Of roof",
                "Name",
            ],
            rows: self.kernels.iter().map(row).collect(),
        }
    }
}

impl Kernel {
    fn new(name: String, times: BTreeMap<(bool, Work), Vec<u64>>) -> Self {
        let is_slowed = times.keys().all(|&(is_slowed, _)| is_slowed);
        let mut kernel = Self { name, is_slowed, ..Self::default() };
        for ((_, work), mut times) in times.into_iter().filter(|(key, _)| key.0 == is_slowed) {
            times.sort_unstable();
            let count = times.len() as u64;
            kernel.launches += times.len();
            kernel.nanoseconds += (times[(times.len() - 1) / 2].max(1) * count) as f64;
            kernel.work.single += work.single * count;
            kernel.work.double += work.double * count;
            kernel.work.accessed_bytes += work.accessed_bytes * count;
            kernel.work.distinct_bytes += work.distinct_bytes * count;
        }
        kernel
    }

    fn operations(&self) -> u64 {
        self.work.single + self.work.double
    }

    /// Operations for each distinct byte.
    pub fn intensity(&self) -> Option<f64> {
        (self.operations() > 0 && self.work.distinct_bytes > 0)
            .then(|| self.operations() as f64 / self.work.distinct_bytes as f64)
    }

    /// Operations a second.
    pub fn rate(&self) -> f64 {
        self.operations() as f64 * 1e9 / self.nanoseconds
    }

    /// What limits it, and the share of its time that the limit explains.
    pub fn bound(&self, peaks: &Peaks) -> (&'static str, f64) {
        let Work { single, double, distinct_bytes, .. } = self.work;
        let (arithmetic, memory) =
            (single as f64 / peaks.single + double as f64 / peaks.double, distinct_bytes as f64 / peaks.bandwidth);
        let share = arithmetic.max(memory) * 1e9 / self.nanoseconds;
        let bound = match memory >= arithmetic {
            _ if arithmetic.max(memory) < SHORT_SECONDS * self.launches as f64 => "launch",
            // Only data that stay in a cache come faster than memory gives them.
            true if share > 1.1 => "cache",
            true => "memory",
            false => "arithmetic",
        };
        (bound, share)
    }
}

pub fn operations(count: f64) -> String {
    scaled(count, &["FLOP", "kFLOP", "MFLOP", "GFLOP", "TFLOP", "PFLOP"])
}
