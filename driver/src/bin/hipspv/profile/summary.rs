//! The tables: where the time went, most first.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use formats::profile_log::{Activity, Record};

use super::labels::{Group, Labels};

#[derive(Default)]
struct Row {
    /// In nanoseconds.
    durations: Vec<u128>,
    bytes: u128,
}

impl Row {
    fn total(&self) -> u128 {
        self.durations.iter().sum()
    }
}

/// Its last column has the names.
pub struct Table {
    pub title: String,
    pub headings: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
}

impl Display for Table {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        let headings = Vec::from_iter(self.headings.iter().map(ToString::to_string));
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count() + 2).fold(11, usize::max);
        let widths = Vec::from_iter((0..headings.len() - 1).map(width));
        for row in [&headings].into_iter().chain(&self.rows) {
            row.iter().zip(&widths).try_for_each(|(cell, width)| write!(f, "{cell:>width$}"))?;
            writeln!(f, "  {}", row[widths.len()])?;
        }
        Ok(())
    }
}

pub fn tables(records: &[Record], labels: &Labels) -> Vec<Table> {
    let mut tables: BTreeMap<Group, BTreeMap<Cow<str>, Row>> = BTreeMap::new();
    for Record { activity, nanoseconds, .. } in records {
        let row = tables.entry(Group::of(activity)).or_default().entry(labels.get(activity)).or_default();
        row.durations.push((*nanoseconds).into());
        if let Activity::Copy { bytes, .. } | Activity::Fill { bytes } = activity {
            row.bytes += *bytes as u128;
        }
    }
    tables.into_iter().map(|(group, rows)| table(group, rows.into_iter().collect())).collect()
}

fn table(group: Group, mut rows: Vec<(Cow<str>, Row)>) -> Table {
    rows.sort_by_cached_key(|(_, row)| Reverse(row.total()));
    let sum: u128 = rows.iter().map(|(_, row)| row.total()).sum();
    let headings: &[&str] = match group {
        Group::Copies => &["Total", "Share", "Count", "Median", "Longest", "Bytes", "Rate", "Name"],
        _ => &["Total", "Share", "Count", "Median", "Longest", "Name"],
    };
    let cells = |(name, mut row): (Cow<str>, Row)| {
        row.durations.sort_unstable();
        let (total, count) = (row.total(), row.durations.len());
        let figures = [
            time(total),
            format!("{:.1}%", 100.0 * total as f64 / sum.max(1) as f64),
            count.to_string(),
            time(row.durations[(count - 1) / 2]),
            time(row.durations[count - 1]),
            bytes(row.bytes as f64),
            bytes(row.bytes as f64 * 1e9 / total.max(1) as f64) + "/s",
        ];
        figures.into_iter().take(headings.len() - 1).chain([name.into()]).collect()
    };
    Table { title: format!("{}: {}", group.title(), time(sum)), headings, rows: rows.into_iter().map(cells).collect() }
}

pub fn time(nanoseconds: u128) -> String {
    scaled(nanoseconds as f64, &["ns", "µs", "ms", "s"])
}

pub fn bytes(count: f64) -> String {
    scaled(count, &["B", "kB", "MB", "GB", "TB"])
}

/// To three digits. Each unit is a thousand of the one before.
pub fn scaled(value: f64, units: &[&str]) -> String {
    let mut steps = (0..units.len()).map(|step| (step, value / 1000_f64.powi(step as i32)));
    let largest = steps.clone().next_back().expect("there is a unit");
    let (step, value) = steps.find(|(_, value)| *value < 999.5).unwrap_or(largest);
    let decimals = if step == 0 { 0 } else { usize::from(value < 99.95) + usize::from(value < 9.995) };
    format!("{value:.decimals$} {}", units[step])
}

#[cfg(test)]
mod tests {
    use formats::profile_log::{Memory, Track};

    use super::*;

    #[test]
    fn times_have_three_digits() {
        let times = [7, 999, 1_234, 99_960, 999_600, 12_340_000_000, 7_200_000_000_000].map(time);
        assert_eq!(times, ["7 ns", "999 ns", "1.23 µs", "100 µs", "1.00 ms", "12.3 s", "7200 s"]);
    }

    #[test]
    fn rows_are_summed_and_ranked() {
        let kernel = |name: &str| Activity::Kernel {
            name: name.into(),
            grid: [1; 3],
            block: [1; 3],
            emulates_doubles: false,
            counts: None,
        };
        let copy = Activity::Copy { from: Memory::Pinned, to: Memory::Device, bytes: 6_000_000 };
        let spans = [(kernel("f"), 2_000), (kernel("_Z1gPi"), 1_000), (kernel("_Z1gPi"), 5_000), (copy, 500_000)];
        let track = Track::Thread(1);
        let records =
            spans.map(|(activity, nanoseconds)| Record { process: 1, track, start: 0, nanoseconds, activity });
        let text = String::from_iter(tables(&records, &Labels::of(&records)).iter().map(Table::to_string));
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            words.contains("6.00 µs 75.0% 2 1.00 µs 5.00 µs g(int*) 2.00 µs 25.0% 1 2.00 µs 2.00 µs f "),
            "{words}"
        );
        assert!(words.ends_with("6.00 MB 12.0 GB/s pinned host to device"), "{words}");
    }
}
