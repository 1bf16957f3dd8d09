//! The records in the Trace Event Format, which Perfetto and Chrome read: a track for each thread and each stream.

use std::collections::BTreeMap;
use std::io::{self, Write};

use formats::profile_log::{Activity, Record, Track};
use serde_json::{Value, json};

use super::labels::{Group, Labels};

/// Streams are drawn as threads, with numbers above any that Linux gives to one.
const FIRST_STREAM: u64 = 1 << 23;

/// `records` are in the order of their starts.
pub fn write(records: &[Record], labels: &Labels, program: &str, mut out: impl Write) -> io::Result<()> {
    let origin = records.first().map_or(0, |record| record.start);
    let microseconds = |nanoseconds: u64| nanoseconds as f64 / 1e3;
    let mut separator = "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n";
    let mut emit = |event: Value| write!(out, "{}{event}", std::mem::replace(&mut separator, ",\n"));

    // The number of each track, and the end of its latest slice.
    let mut tracks: BTreeMap<(u32, Track), (u64, u64)> = BTreeMap::new();
    for (index, &Record { process, track, start, nanoseconds, ref activity }) in records.iter().enumerate() {
        let number = FIRST_STREAM + tracks.len() as u64;
        let (number, end) = tracks.entry((process, track)).or_insert(match track {
            Track::Thread(id) => (id.into(), 0),
            Track::Stream { .. } => (number, 0),
        });
        // A device's clock is matched to the host's only roughly, and viewers drop slices that overlap.
        let start = if matches!(track, Track::Stream { .. }) { start.max(*end) } else { start };
        *end = start + nanoseconds + 1;
        let slice = json!({
            "ph": "X", "pid": process, "tid": *number, "name": labels.get(activity), "cat": Group::of(activity).title(),
            "ts": microseconds(start - origin), "dur": microseconds(nanoseconds), "args": details(activity),
        });
        if let Activity::Range { is_nested: false, .. } = activity {
            // Viewers give a pair of asynchronous events a row of its own.
            for (phase, time) in [("b", start), ("e", start + nanoseconds)] {
                let mut event = slice.clone();
                (event["ph"], event["id"], event["ts"]) =
                    (phase.into(), index.into(), microseconds(time - origin).into());
                emit(event)?;
            }
        } else {
            emit(slice)?;
        }
    }
    for ((process, track), (number, _)) in tracks {
        emit(json!({"ph": "M", "pid": process, "name": "process_name", "args": {"name": program}}))?;
        let args = json!({"name": track_name(track, process)});
        emit(json!({"ph": "M", "pid": process, "tid": number, "name": "thread_name", "args": args}))?;
    }
    out.write_all(b"\n]}\n")?;
    out.flush()
}

fn track_name(track: Track, process: u32) -> String {
    match track {
        Track::Thread(id) if id == process => "Main thread".into(),
        Track::Thread(_) => "Thread".into(),
        Track::Stream { device, is_null: true, .. } => format!("Device {device}, null stream"),
        Track::Stream { device, id, .. } => format!("Device {device}, stream {id}"),
    }
}

fn details(activity: &Activity) -> Value {
    match activity {
        Activity::Kernel { grid, block, .. } => json!({"grid": format!("{grid:?}"), "block": format!("{block:?}")}),
        Activity::Copy { bytes, .. } | Activity::Fill { bytes } => json!({"bytes": bytes}),
        _ => json!({}),
    }
}
