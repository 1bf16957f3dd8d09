//! Test programs, and the directives in their comments: see docs/testing.md.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use crate::{Outcome, Run, Setting, artifact, checkout, hipspv_cc, timed, validate_spirv};

const DEFAULT_FLAGS: [&str; 3] = ["-O2", "-std=c++17", "-pthread"];

pub struct Source {
    /// Its path below the folder that was searched, without the extension.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn directives<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.text
            .lines()
            .filter_map(move |line| Some(line.strip_prefix("// ")?.strip_prefix(name)?.strip_prefix(':')?.trim()))
    }

    fn words<'a>(&'a self, directive: &'a str) -> impl Iterator<Item = &'a str> {
        self.directives(directive).flat_map(str::split_whitespace)
    }

    fn has_part(&self, other: &Source) -> bool {
        self.words("WITH").chain(self.words("BESIDE")).any(|word| self.path.with_file_name(word) == other.path)
    }

    fn compiler(&self, output: &Path) -> Command {
        let mut command = hipspv_cc();
        command.current_dir(self.path.with_file_name("")).args(DEFAULT_FLAGS);
        command.arg("-I").arg(checkout().join("tests/programs")).arg("-o").arg(output);
        command
    }

    pub fn compile(&self, output: &Path) -> Command {
        let mut command = self.compiler(output);
        command.arg(&self.path).args(self.words("WITH")).args(self.words("FLAGS"));
        command
    }
}

fn source_paths(dir: &Path, paths: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(dir).with_context(|| format!("cannot list {}", dir.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            source_paths(&path, paths)?;
        } else if path
            .extension()
            .is_some_and(|extension| extension == "hip" || extension == "cu" || extension == "cpp")
        {
            paths.push(path);
        }
    }
    Ok(())
}

/// The sources below a folder of the checkout, less those that are a part of another.
pub fn sources(folder: &str) -> Result<Vec<Source>> {
    let root = checkout().join(folder);
    let mut paths = Vec::new();
    source_paths(&root, &mut paths)?;
    paths.sort();
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&root)?.with_extension("").display().to_string();
        Ok(Source { name, text: String::from_utf8_lossy(&fs::read(&path)?).into_owned(), path })
    };
    let all: Vec<Source> = paths.into_iter().map(read).collect::<Result<_>>()?;
    let is_part: Vec<bool> = all.iter().map(|source| all.iter().any(|other| other.has_part(source))).collect();
    Ok(all.into_iter().zip(is_part).filter_map(|(source, is_part)| (!is_part).then_some(source)).collect())
}

/// A source with one choice of flags. It is built once, however many tests run it.
pub struct Build {
    pub name: String,
    pub source: Arc<Source>,
    extra_flags: String,
    built: OnceLock<Result<PathBuf>>,
}

impl Build {
    fn new(source: &Arc<Source>, extra_flags: &str) -> Arc<Self> {
        let name = variant_name(&source.name, extra_flags);
        Arc::new(Self { name, source: source.clone(), extra_flags: extra_flags.into(), built: OnceLock::new() })
    }

    /// The executable, in a folder of its own with the files that it loads.
    pub fn executable(&self) -> Result<&Path> {
        self.built
            .get_or_init(|| timed(format!("compile::{}", self.name), || self.build()))
            .as_deref()
            .map_err(|error| anyhow!("{error:#}"))
    }

    fn build(&self) -> Result<PathBuf> {
        let dir = artifact("conformance").join(&self.name);
        fs::create_dir_all(&dir)?;
        for line in self.source.directives("BESIDE") {
            let mut words = line.split_whitespace();
            let output = dir.join(words.next().context("BESIDE names no file")?);
            self.source.compiler(&output).args(words).args(self.extra_flags.split_whitespace()).succeeds()?;
        }
        let executable = dir.join("program");
        self.source.compile(&executable).args(self.extra_flags.split_whitespace()).succeeds()?;
        Ok(executable)
    }
}

fn variant_name(name: &str, variation: &str) -> String {
    variation.split_whitespace().fold(name.to_owned(), |name, word| format!("{name}+{word}"))
}

/// A build, and the variables to run it with.
pub struct Case {
    pub name: String,
    pub build: Arc<Build>,
    /// Words of the form NAME=value.
    pub variables: String,
}

impl Case {
    fn new(build: Arc<Build>, variables: &str) -> Arc<Self> {
        Arc::new(Self { name: variant_name(&build.name, variables), build, variables: variables.into() })
    }

    pub fn expected_output(&self) -> impl Iterator<Item = &str> {
        self.build.source.directives("EXPECT").chain(["PASS"])
    }

    /// Whether only `make test-slow` runs it in this setting.
    pub fn is_slow_on(&self, setting: Setting) -> bool {
        let is_variant = self.name != self.build.source.name;
        setting.is_slow
            || (is_variant && !setting.runs_variants)
            || self.build.source.words("SLOW-ON").any(|name| name == setting.name)
    }

    /// The kinds of driver that lack what it tests.
    pub fn exceptions(&self) -> impl Iterator<Item = &str> {
        let of_variant = self.build.source.directives("ALSO-ENV-NOT-ON").filter(|_| !self.variables.is_empty());
        self.build.source.directives("NOT-ON").chain(of_variant).filter_map(|line| line.split(',').next())
    }

    pub fn runs_on(&self, setting: Setting) -> bool {
        !self.exceptions().any(|kind| setting.kinds.contains(&kind))
    }

    pub fn command(&self, setting: Setting) -> Result<Command> {
        let executable = self.build.executable()?;
        let mut command = setting.command(if setting.is_checked { artifact("hipspv") } else { executable.into() });
        if setting.is_checked {
            command.args(["check", "--json"]).arg(executable);
        }
        command.envs(self.variables.split_whitespace().filter_map(|word| word.split_once('=')));
        command.current_dir(executable.with_file_name(""));
        Ok(command)
    }

    fn judge_check(&self, outcome: &Outcome) -> Result<()> {
        let json: Value =
            serde_json::from_str(outcome.stdout.lines().last().unwrap_or_default()).context(outcome.text())?;
        let tolerated =
            Vec::from_iter(self.build.source.directives("CHECK-FINDS").filter_map(|it| it.split(',').next()));
        let is_tolerated = |kind: &str| tolerated.iter().any(|kinds| kinds.split(' ').any(|it| it == kind));
        let is_fine =
            |report: &Value| report["severity"] == "warning" || report["kind"].as_str().is_some_and(is_tolerated);
        ensure!(
            json["exit_code"] == 0 && json["reports"].as_array().is_some_and(|it| it.iter().all(is_fine)),
            "{}",
            outcome.stderr
        );
        outcome.says(self.expected_output())
    }

    pub fn run(&self, setting: Setting) -> Result<()> {
        let (mut command, kernels) = (self.command(setting)?, tempfile::tempdir()?);
        command.envs(setting.validates.then_some(("HIPSPV_SAVE_KERNELS", kernels.path())));
        timed(format!("{}::{}", setting.name, self.name), || {
            if setting.is_checked {
                self.judge_check(&command.outcome()?)?;
            } else if setting.executes {
                command.succeeds()?.says(self.expected_output())?;
            } else {
                // A program that judges its results by itself ends with 1.
                let outcome = command.outcome()?;
                let is_refused = ["cannot build kernel", "cannot run on"].iter().any(|it| outcome.stderr.contains(it));
                let has_passed = matches!(outcome.status.code(), Some(0 | 1)) && !is_refused;
                ensure!(has_passed, "{command:?}\nended with {}\n{}", outcome.status, outcome.text());
            }
            let saved = fs::read_dir(&kernels)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
            let mut modules = saved.iter().filter(|path| path.extension().is_some_and(|it| it == "spv"));
            modules.try_for_each(|module| validate_spirv(module))
        })
    }
}

/// Every conformance program and sample, in each of its variants.
pub fn cases() -> Result<Vec<Arc<Case>>> {
    let samples = sources("samples")?.into_iter().map(|it| Source { name: format!("samples/{}", it.name), ..it });
    let mut cases = Vec::new();
    for source in sources("tests/programs")?.into_iter().chain(samples).map(Arc::new) {
        let variants = |directive| std::iter::once("").chain(source.directives(directive));
        for build in variants("ALSO-FLAGS").map(|flags| Build::new(&source, flags)) {
            cases.extend(variants("ALSO-ENV").map(|variables| Case::new(build.clone(), variables)));
        }
    }
    Ok(cases)
}
