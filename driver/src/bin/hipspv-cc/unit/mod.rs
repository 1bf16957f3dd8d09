//! The compilation of one source file.

mod dialect;
mod files;
mod flags;
mod identity;
mod long_double;
mod precompiled;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use crate::host_object::{self, HostObject};
use crate::options::{Goal, Passes, Source};
use crate::relocatable::Record;
use crate::session::{self, Session};
use crate::{debugging, diagnostics, link, openmp, template_kernels};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pass {
    Host,
    Device,
}

pub struct Unit<'a> {
    session: &'a Session,
    source: &'a Source,
    /// The source's path, or that of a copy of the standard input, which two passes cannot both read.
    input: PathBuf,
    scratch: PathBuf,
    is_cuda: OnceLock<bool>,
    has_narrow_long_double: OnceLock<()>,
}

impl<'a> Unit<'a> {
    pub fn new(session: &'a Session, source: &'a Source, index: usize) -> Result<Self> {
        let scratch = session.scratch(index.to_string());
        fs::create_dir(&scratch).context("cannot make a temporary folder")?;
        let mut input = source.path.clone();
        if !input.is_file() {
            let mut text = Vec::new();
            if input == Path::new("-") {
                io::stdin().read_to_end(&mut text).map(drop)?
            } else {
                text = session::read(&input)?
            }
            input = scratch.join("stdin");
            session::write(&input, text)?;
        }
        Ok(Self { session, source, input, scratch, is_cuda: OnceLock::new(), has_narrow_long_double: OnceLock::new() })
    }

    /// Does all that a run without a link asks for.
    pub fn compile(&self) -> Result<()> {
        let options = &self.session.options;
        let output = self.output();
        let only_pass = self.passes()[0];
        session::removing_on_failure(&output, || match options.goal {
            Goal::Dependencies => self.run_passes(self.passes(), |_, clang| clang.args(["-w", "-E", "-o/dev/null"])),
            Goal::Check => self.run_passes(self.passes(), |_, clang| clang.arg("-fsyntax-only")),
            Goal::Preprocess => self.run_passes(&[only_pass], |_, clang| clang.args(["-E", "-o"]).arg(&output)),
            _ if only_pass == Pass::Device && !options.emit_llvm => {
                self.session.write_code_object(&output, self.bundle()?)
            }
            _ if self.passes().len() == 1 => {
                self.run_passes(&[only_pass], |_, clang| self.final_output(clang, &output))?;
                if only_pass == Pass::Device && self.source.is_hip() && output.is_file() {
                    self.settle_long_double(&output, |clang| self.final_output(clang, &output))?;
                }
                Ok(())
            }
            Goal::Object if !options.emit_llvm => self.compile_object(&output),
            _ => self.compile_with_bundle_inside(&output),
        })?;
        let has_openmp = options.flags.iter().any(|flag| flag == "-fopenmp");
        if options.is_nvcc && has_openmp && options.goal == Goal::Object && output.is_file() {
            session::removing_on_failure(&output, || {
                openmp::make_self_contained(self.session, &output, &self.scratch)
            })?;
        }
        Ok(())
    }

    pub fn compile_for_link(&self) -> Result<Vec<PathBuf>> {
        let host = self.temporary("host.o");
        if self.passes().len() == 1 {
            self.run_passes(&[Pass::Host], |_, clang| clang.args(["-c", "-o"]).arg(&host))?;
            return Ok(vec![host]);
        }
        let carrier = self.compile_both(&host)?;
        if self.session.options.relocatable {
            // An archive's member must hold both halves.
            let joined = self.temporary("o");
            link::partial_link(self.session, [host].into_iter().chain(carrier), &joined)?;
            return Ok(vec![joined]);
        }
        Ok([host].into_iter().chain(carrier).collect())
    }

    pub fn device_bitcode(&self) -> Result<Vec<u8>> {
        if self.source.language == "ir" {
            return session::read(&self.input);
        }
        ensure!(self.source.is_hip(), "{} is not HIP, so it has no device code: try -x hip", self.input.display());
        let path = self.temporary("device.bc");
        self.run_passes(&[Pass::Device], |_, clang| clang.args(["-c", "-o"]).arg(&path))?;
        self.settle_long_double(&path, |clang| clang.args(["-c", "-o"]).arg(&path))
    }

    fn bundle(&self) -> Result<Vec<u8>> {
        self.lower(&self.device_bitcode()?)
    }

    fn compile_object(&self, output: &Path) -> Result<()> {
        let host = self.temporary("host.o");
        let carrier = if self.session.options.writes_side_files {
            // clang names coverage notes and the like after the object.
            let carrier = self.compile_both(output)?;
            session::write(&host, session::read(output)?)?;
            carrier
        } else {
            self.compile_both(&host)?
        };
        match carrier {
            Some(carrier) => link::partial_link(self.session, [host, carrier], output),
            None => session::write(output, session::read(&host)?),
        }
    }

    /// Compiles the host object, and gives the object with its device code if it needs one.
    fn compile_both(&self, host: &Path) -> Result<Option<PathBuf>> {
        let options = &self.session.options;
        let bitcode = self.temporary("device.bc");
        let device_code = self.run_passes_then(
            self.passes(),
            |pass, clang| clang.args(["-c", "-o"]).arg(if pass == Pass::Host { host } else { &bitcode }),
            || {
                let bitcode = self.settle_long_double(&bitcode, |clang| clang.args(["-c", "-o"]).arg(&bitcode))?;
                if options.relocatable { Ok(bitcode) } else { self.lower(&bitcode) }
            },
        )?;
        let HostObject { id, wants_bundle } = host_object::prepare(host)?;
        if self.is_cuda() && !options.relocatable {
            template_kernels::keep_apart(self.session, host, &id)?;
        }
        let object = if options.relocatable {
            Record { id, settings: self.lowering(), bitcode: device_code }.to_object()?
        } else if wants_bundle {
            if options.saved_temps.is_some() {
                session::write(&self.temporary("hipfb"), &device_code)?;
            }
            debugging::carrier(self.session, &device_code, &[&id])?
        } else {
            return Ok(None);
        };
        let path = self.temporary("device.o");
        session::write(&path, object)?;
        Ok(Some(path))
    }

    /// Assembly and LLVM IR cannot be joined with an object, so here the host pass waits for the bundle.
    fn compile_with_bundle_inside(&self, output: &Path) -> Result<()> {
        let bundle = self.temporary("hipfb");
        let embeds = !self.session.options.relocatable;
        if embeds {
            session::write(&bundle, self.bundle()?)?;
        }
        self.run_passes(&[Pass::Host], |_, clang| {
            if embeds {
                clang.args(["-Xclang", "-fcuda-include-gpubinary", "-Xclang"]).arg(&bundle);
            }
            self.final_output(clang, output)
        })
    }

    fn final_output<'c>(&self, clang: &'c mut Command, output: &Path) -> &'c mut Command {
        let options = &self.session.options;
        let stage = if options.goal == Goal::Assembly { "-S" } else { "-c" };
        clang.args(options.emit_llvm.then_some("-emit-llvm")).args([stage, "-o"]).arg(output)
    }

    fn passes(&self) -> &'static [Pass] {
        match self.session.options.passes {
            Passes::Both if self.source.is_hip() => &[Pass::Host, Pass::Device],
            Passes::Device => &[Pass::Device],
            _ => &[Pass::Host],
        }
    }

    fn run_passes(&self, passes: &[Pass], finish: impl Fn(Pass, &mut Command) -> &mut Command + Sync) -> Result<()> {
        self.run_passes_then(passes, finish, || Ok(()))
    }

    /// Runs one pass, or both at once. `after_last` follows the last of them without waiting for the other.
    fn run_passes_then<T>(
        &self,
        passes: &[Pass],
        finish: impl Fn(Pass, &mut Command) -> &mut Command + Sync,
        after_last: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let run = |pass| self.run_pass(pass, |clang| finish(pass, clang));
        let (&last, others) = passes.split_last().expect("there is a pass to run");
        let result = thread::scope(|scope| {
            let host = others.first().map(|&pass| scope.spawn(move || run(pass)));
            let last = run(last);
            let result = last.result.and_then(|()| after_last());
            let Some(host) = host.map(|thread| thread.join().expect("running clang does not panic")) else {
                diagnostics::show(&last.messages);
                return result;
            };
            diagnostics::show(&diagnostics::merge(&host.messages, &last.messages));
            host.result.and(result)
        })?;
        self.write_dependencies()?;
        Ok(result)
    }
}
