//! The tables: where the time went, most first.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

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

pub fn print(records: &[Record], labels: &Labels, out: &mut impl Write) -> io::Result<()> {
    let mut tables: BTreeMap<Group, BTreeMap<Cow<str>, Row>> = BTreeMap::new();
    for Record { activity, nanoseconds, .. } in records {
        let row = tables.entry(Group::of(activity)).or_default().entry(labels.get(activity)).or_default();
        row.durations.push((*nanoseconds).into());
        if let Activity::Copy { bytes, .. } | Activity::Fill { bytes } = activity {
            row.bytes += *bytes as u128;
        }
    }
    tables.into_iter().try_for_each(|(group, rows)| print_table(group, rows.into_iter().collect(), out))
}

fn print_table(group: Group, mut rows: Vec<(Cow<str>, Row)>, out: &mut impl Write) -> io::Result<()> {
    rows.sort_by_cached_key(|(_, row)| Reverse(row.total()));
    let sum: u128 = rows.iter().map(|(_, row)| row.total()).sum();
    writeln!(out, "\n{}: {}", group.title(), time(sum))?;
    let columns = if group == Group::Copies { 7 } else { 5 };
    let mut line = |cells: [String; 7], name: &str| {
        writeln!(out, "{}  {name}", cells[..columns].iter().map(|cell| format!("{cell:>11}")).collect::<String>())
    };
    line(["Total", "Share", "Count", "Median", "Longest", "Bytes", "Rate"].map(String::from), "Name")?;
    for (name, mut row) in rows {
        row.durations.sort_unstable();
        let (total, count) = (row.total(), row.durations.len());
        let cells = [
            time(total),
            format!("{:.1}%", 100.0 * total as f64 / sum.max(1) as f64),
            count.to_string(),
            time(row.durations[(count - 1) / 2]),
            time(row.durations[count - 1]),
            bytes(row.bytes as f64),
            bytes(row.bytes as f64 * 1e9 / total.max(1) as f64) + "/s",
        ];
        line(cells, &name)?;
    }
    Ok(())
}

pub fn time(nanoseconds: u128) -> String {
    scaled(nanoseconds as f64, &["ns", "µs", "ms", "s"])
}

fn bytes(count: f64) -> String {
    scaled(count, &["B", "kB", "MB", "GB", "TB"])
}

/// To three digits. Each unit is a thousand of the one before.
fn scaled(value: f64, units: &[&str]) -> String {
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
        let kernel =
            |name: &str| Activity::Kernel { name: name.into(), grid: [1; 3], block: [1; 3], emulates_doubles: false };
        let copy = Activity::Copy { from: Memory::Pinned, to: Memory::Device, bytes: 6_000_000 };
        let spans = [(kernel("f"), 2_000), (kernel("_Z1gPi"), 1_000), (kernel("_Z1gPi"), 5_000), (copy, 500_000)];
        let track = Track::Thread(1);
        let records =
            spans.map(|(activity, nanoseconds)| Record { process: 1, track, start: 0, nanoseconds, activity });
        let mut text = Vec::new();
        print(&records, &Labels::of(&records), &mut text).unwrap();
        let words = String::from_utf8(text).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            words.contains("6.00 µs 75.0% 2 1.00 µs 5.00 µs g(int*) 2.00 µs 25.0% 1 2.00 µs 2.00 µs f "),
            "{words}"
        );
        assert!(words.ends_with("6.00 MB 12.0 GB/s pinned host to device"), "{words}");
    }
}
