//! Follows the log: what each process holds at each moment, and what has been reported already.

use std::collections::{BTreeMap, HashMap};

use formats::bundle::short_name;
use formats::check_log::{Event, Finding, Problem, Record, Site, Stack};
use formats::profile_log::Memory;

use super::explain::{self, Explanation};
use super::report::{self, HostFrame, Kind, Report, counted};
use super::symbols::Symbols;

#[derive(Default)]
pub struct History {
    processes: BTreeMap<u32, Process>,
    reports: Vec<Report>,
    /// Where each is among the reports.
    known: HashMap<Identity, usize>,
    symbols: Symbols,
}

/// What repeats have in common.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    /// Both sides of a race are one report, whichever came first.
    InKernel(Kind, String, Vec<Site>),
    OnHost(Kind, Vec<HostFrame>),
    Unchecked(String),
}

#[derive(Default)]
struct Process {
    /// By address. Freed ones stay until another takes their place.
    allocations: BTreeMap<u64, Allocation>,
    /// By thread: the message, and the call.
    unread: BTreeMap<u32, Vec<(String, Stack)>>,
}

pub struct Allocation {
    pub address: u64,
    pub size: u64,
    memory: Memory,
    made_at: Stack,
    pub freed_at: Option<Stack>,
}

impl History {
    pub fn follow(&mut self, Record { process: id, event }: Record) {
        let process = self.processes.entry(id).or_default();
        match event {
            Event::Started => *process = Process::default(),
            Event::Allocated { address, size, memory, stack } => {
                let below = process.allocations.range(..address + size).rev();
                let overlapped =
                    Vec::from_iter(below.take_while(|(_, it)| it.address + it.size > address).map(|it| *it.0));
                overlapped.iter().for_each(|start| drop(process.allocations.remove(start)));
                process
                    .allocations
                    .insert(address, Allocation { address, size, memory, made_at: stack, freed_at: None });
            }
            Event::Freed { address, stack } => {
                process.allocations.entry(address).and_modify(|it| it.freed_at = Some(stack));
            }
            Event::Failed { thread, call, error, stack } => {
                let message = format!("{call} failed with \"{error}\", and the program never asked for its last error");
                process.unread.entry(thread).or_default().push((message, stack));
            }
            Event::ErrorRead { thread } => drop(process.unread.remove(&thread)),
            Event::Found(finding) if explain::is_harmless(&finding) => {}
            Event::Found(finding) => self.add_finding(id, &finding),
            Event::Unchecked { kernel } => {
                let message = format!("a launch of {} failed, so it was not checked", short_name(&kernel));
                self.add(Identity::Unchecked(kernel), 1, |_| Report::new(Kind::Unchecked, message, 0));
            }
        }
    }

    pub fn was_used(&self) -> bool {
        !self.processes.is_empty()
    }

    /// Errors come first. A program that was killed had no chance to free anything.
    pub fn conclude(mut self, has_exited: bool, lost_bytes: usize) -> Vec<Report> {
        for process in std::mem::take(&mut self.processes).into_values() {
            for (message, stack) in process.unread.into_values().flatten() {
                let called_at = self.symbols.describe(&stack);
                let identity = Identity::OnHost(Kind::UnreadError, called_at.clone());
                self.add(identity, 1, |_| Report { called_at, ..Report::new(Kind::UnreadError, message, 0) });
            }
            for leak in process.allocations.values().filter(|it| has_exited && it.freed_at.is_none()) {
                let identity = Identity::OnHost(Kind::Leak, self.symbols.describe(&leak.made_at));
                self.add(identity, 1, |symbols| Report {
                    allocation: Some(leak.describe(Kind::Leak, symbols)),
                    ..Report::new(
                        Kind::Leak,
                        format!("leak of {}, which the program never freed", counted(leak.size, "byte")),
                        0,
                    )
                });
            }
        }
        if lost_bytes > 0 {
            let message =
                format!("the last {lost_bytes} bytes of the log are unreadable: is the temporary folder full?");
            self.reports.push(Report::new(Kind::Unchecked, message, 1));
        }
        // Which thread a race is caught against is chance on a GPU, so one mistake may show as both kinds.
        let racing = self.reports.iter().filter(|report| report.kind == Kind::Race);
        let racing = Vec::from_iter(racing.filter_map(Report::places));
        self.reports.retain(|it| it.kind != Kind::RaceInStep || it.places().is_none_or(|it| !racing.contains(&it)));
        self.reports.sort_by_key(|report| report.severity);
        self.reports
    }

    fn add_finding(&mut self, process: u32, finding: &Finding) {
        let process = self.processes.remove(&process).map(|it| (process, it)).expect("`follow` has made it");
        let Explanation { report, allocation } = explain::finding(finding, &process.1.allocations);
        let mut sites = vec![finding.site.clone()];
        if let Problem::Race { other: Some(other), .. } | Problem::OtherBarrier(other) = &finding.problem {
            sites.push(other.clone());
            sites.sort();
        }
        self.add(Identity::InKernel(report.kind, finding.kernel.clone(), sites), finding.count, |symbols| Report {
            allocation: allocation.map(|it| it.describe(report.kind, symbols)),
            ..report
        });
        self.processes.extend([process]);
    }

    fn add(&mut self, identity: Identity, count: u64, make: impl FnOnce(&mut Symbols) -> Report) {
        let index = *self.known.entry(identity).or_insert_with(|| {
            self.reports.push(make(&mut self.symbols));
            self.reports.len() - 1
        });
        self.reports[index].count += count;
    }
}

impl Allocation {
    /// A launch may be read after a free that followed it, which is then no news.
    fn describe(&self, kind: Kind, symbols: &mut Symbols) -> report::Allocation {
        report::Allocation {
            address: format!("{:#x}", self.address),
            size: self.size,
            memory: self.memory.name(),
            made_at: symbols.describe(&self.made_at),
            freed_at: self
                .freed_at
                .as_ref()
                .filter(|_| kind == Kind::UseAfterFree)
                .map(|stack| symbols.describe(stack)),
        }
    }
}
