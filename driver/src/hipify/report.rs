//! Tells the user what was ported and what needs them.

use std::io::{self, Write};
use std::path::Path;

use crate::hipify::port::{Change, Port};

#[derive(Default)]
pub struct Report {
    /// List each change and the totals, beside the findings.
    lists_changes: bool,
    files: usize,
    changed_files: usize,
    changes: usize,
    findings: usize,
}

impl Report {
    pub fn new(lists_changes: bool) -> Self {
        Self { lists_changes, ..Self::default() }
    }

    pub fn add(&mut self, path: &Path, port: &Port, out: &mut dyn Write) -> io::Result<()> {
        let path = path.display();
        for Change { line, from, to } in port.changes.iter().filter(|_| self.lists_changes) {
            match from.as_str() {
                "" => writeln!(out, "{path}:{line}: ported: added {}", to.trim_end())?,
                _ => writeln!(out, "{path}:{line}: ported: {from} to {to}")?,
            }
        }
        for finding in &port.findings {
            writeln!(out, "{path}:{}: warning: {finding}", finding.line)?;
        }
        self.files += 1;
        self.changed_files += usize::from(!port.changes.is_empty());
        self.changes += port.changes.len();
        self.findings += port.findings.len();
        out.flush()
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        let Self { lists_changes, files, changed_files, changes, findings } = self;
        if lists_changes {
            writeln!(
                out,
                "files: {files}, with changes: {changed_files}, changes: {changes}, for a person: {findings}"
            )?;
        }
        out.flush()
    }
}
