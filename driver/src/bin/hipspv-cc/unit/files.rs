//! The files that a unit writes, named as clang would name them.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::{Pass, Unit};
use crate::options::{Goal, Passes, SavedTemps};
use crate::{dependencies, session};

impl Unit<'_> {
    pub(super) fn rule_path(&self, pass: Pass) -> PathBuf {
        self.scratch.join(format!("{pass:?}.d"))
    }

    pub(super) fn rule_target(&self) -> PathBuf {
        let options = &self.session.options;
        options.output.clone().filter(|_| options.goal > Goal::Preprocess).unwrap_or_else(|| self.named("o"))
    }

    pub(super) fn write_dependencies(&self) -> Result<()> {
        let options = &self.session.options;
        let rules: Vec<_> = self.passes().iter().filter_map(|&pass| fs::read(self.rule_path(pass)).ok()).collect();
        let default_path =
            if options.goal == Goal::Dependencies { self.output() } else { self.rule_target().with_extension("d") };
        if rules.is_empty() {
            return Ok(());
        }
        let path = options.dependencies.file.as_ref().unwrap_or(&default_path);
        session::write(path, dependencies::merge(&rules, &self.input, options.dependencies.phony))
    }

    pub(super) fn output(&self) -> PathBuf {
        let options = &self.session.options;
        match (options.goal, &options.output) {
            (Goal::Check, _) | (Goal::Dependencies | Goal::Preprocess, None) => "-".into(),
            (_, Some(output)) => output.clone(),
            (Goal::Assembly, None) if options.emit_llvm => self.named("ll"),
            _ if options.emit_llvm => self.named("bc"),
            _ if options.passes == Passes::Device => self.named(&options.code_object_ending),
            (Goal::Assembly, None) => self.named("s"),
            _ => self.named("o"),
        }
    }

    /// The source's name with another ending, in the current folder or that of `-odir`.
    fn named(&self, ending: &str) -> PathBuf {
        self.session.options.output_dir.join(self.file_name(ending))
    }

    fn file_name(&self, ending: &str) -> PathBuf {
        let mut name = OsString::from(self.source.path.file_stem().unwrap_or_default());
        name.push(format!(".{ending}"));
        name.into()
    }

    pub(super) fn temporary(&self, ending: &str) -> PathBuf {
        let options = &self.session.options;
        match (options.saved_temps, &options.output) {
            (None, _) => self.scratch.join(self.file_name(ending)),
            (Some(SavedTemps::BesideOutput), Some(output)) => output.with_file_name(self.file_name(ending)),
            _ => self.named(ending),
        }
    }
}
