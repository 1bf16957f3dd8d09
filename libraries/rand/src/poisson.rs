//! Tables of Poisson's distribution. Which word gives which value depends on a table's extent and on the order in which
//! it is filled. Both are chosen so that the values equal cuRAND's.

use std::collections::BTreeSet;
use std::mem::offset_of;

use crate::c::{__hipspvAliasColumn, __hipspvDiscreteTable};

/// From here on, most engines give a rounded normal value.
pub const LEAST_MEAN_BY_NORMAL: f64 = 2000.0;

pub struct Table {
    pub bytes: Vec<u8>,
    pub length: u32,
    pub first: u32,
}

/// The first value whose chance is not 0 as a double, and the chances from there on.
fn chances(mean: f64) -> (u32, Vec<f64>) {
    unsafe extern "C" {
        safe fn lgamma_r(value: f64, sign: &mut i32) -> f64;
    }
    let chance = |value: u32| (f64::from(value) * mean.ln() - mean - lgamma_r(f64::from(value) + 1.0, &mut 0)).exp();
    let mode = mean as u32;
    let first = (0..mode).rev().take_while(|&value| chance(value) > 0.0).last().unwrap_or(mode);
    (first, (first..).map(chance).take_while(|&it| it > 0.0).collect())
}

/// For Walker's alias method. Columns that are short take from the last that has a surplus, in sweeps from the left.
pub fn alias_table(mean: f64) -> Table {
    let (first, mut chances) = chances(mean);
    let (length, share) = (chances.len(), 1.0 / chances.len() as f64);
    let value = |index: usize| first + index as u32;
    let mut columns =
        Vec::from_iter((0..length).map(|it| __hipspvAliasColumn { limit: 0, own: value(it), alias: value(it) }));
    let (mut short, mut long): (BTreeSet<_>, BTreeSet<_>) = (0..length).partition(|&it| chances[it] < share);
    let mut taker = 0;
    while let (Some(&next), Some(&giver)) = (short.range(taker..).next().or(short.first()), long.last()) {
        taker = next;
        short.remove(&taker);
        // A word stands for (word + 1) / 2^32.
        columns[taker].limit = (((taker as f64 * share + chances[taker]) * 2_f64.powi(32)).ceil() - 1.0) as u32;
        columns[taker].alias = value(giver);
        chances[giver] -= share - chances[taker];
        if chances[giver] < share {
            long.remove(&giver);
            short.insert(giver);
        }
    }
    // SAFETY: a column is three integers, with no padding.
    let bytes = unsafe { columns.align_to::<u8>().1 }.to_vec();
    Table { bytes, length: length as u32, first }
}

/// For inversion, which keeps quasirandom points in order: the chance of each value or a lesser, times 2^64.
pub fn cumulative_table(mean: f64) -> Table {
    let (first, chances) = chances(mean);
    let (total, mut sum) = (chances.iter().sum::<f64>(), 0.0);
    let bytes = chances.iter().flat_map(|chance| {
        sum += chance;
        ((sum / total * 2_f64.powi(64)) as u64).to_ne_bytes()
    });
    Table { bytes: bytes.collect(), length: chances.len() as u32, first }
}

/// What the device API's `discrete` functions read.
pub fn discrete_table(mean: f64) -> Vec<u8> {
    let columns = (mean < LEAST_MEAN_BY_NORMAL).then(|| alias_table(mean));
    let mut bytes = vec![0; size_of::<__hipspvDiscreteTable>()];
    let mut put = |offset: usize, field: &[u8]| bytes[offset..][..field.len()].copy_from_slice(field);
    put(offset_of!(__hipspvDiscreteTable, mean), &mean.to_ne_bytes());
    put(offset_of!(__hipspvDiscreteTable, deviation), &mean.sqrt().to_ne_bytes());
    put(offset_of!(__hipspvDiscreteTable, columns), &columns.as_ref().map_or(0, |it| it.length).to_ne_bytes());
    bytes.extend(columns.into_iter().flat_map(|it| it.bytes));
    bytes
}
