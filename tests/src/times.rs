//! Where the suite's time went, since CI's is limited.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Instant;

const SLOWEST: usize = 12;

static SECONDS: Mutex<Vec<(String, f64)>> = Mutex::new(Vec::new());

/// `name` has the form KIND::PROGRAM.
pub fn timed<T>(name: String, job: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = job();
    SECONDS.lock().expect("nothing panics with the lock").push((name, started.elapsed().as_secs_f64()));
    result
}

/// Prints the totals by kind of test, by topic and by program.
pub fn report_times() {
    let seconds = SECONDS.lock().expect("nothing panics with the lock");
    let print = |heading: &str, group: for<'a> fn(&'a str, &'a str) -> &'a str| {
        let mut totals = BTreeMap::<&str, f64>::new();
        for (name, seconds) in seconds.iter() {
            let (kind, program) = name.split_once("::").unwrap_or((name, ""));
            *totals.entry(group(kind, program)).or_default() += seconds;
        }
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by(|a, b| b.1.total_cmp(&a.1));
        let cells: Vec<_> = totals.iter().take(SLOWEST).map(|(name, seconds)| format!("{name} {seconds:.0}")).collect();
        if cells.len() > 1 {
            eprintln!("seconds by {heading}: {}", cells.join(", "));
        }
    };
    print("kind", |kind, _| kind);
    print("topic", |_, program| program.split('/').next().unwrap_or_default());
    print("program", |_, program| program.split('+').next().unwrap_or_default());
}
