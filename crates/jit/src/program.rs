//! A source with its headers, and compiling it.

use std::ffi::{CString, OsStr, OsString};
use std::path::{Path, PathBuf};
use std::thread;

use crate::compiler::Workspace;
use crate::own_names::OwnNames;
use crate::{Error, Result, identity, names};

pub struct Program {
    /// What diagnostics call the source.
    pub name: PathBuf,
    pub source: Vec<u8>,
    pub headers: Vec<Header>,
    pub name_expressions: Vec<String>,
}

pub struct Header {
    pub name: PathBuf,
    pub text: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Product {
    CodeObject,
    /// Made under `-fgpu-rdc`, for the [`Linker`](crate::Linker).
    Bitcode,
}

pub struct Compiled {
    pub product: Product,
    pub bytes: Vec<u8>,
    pub warnings: String,
    /// One for each name expression.
    pub mangled_names: Vec<CString>,
}

/// Device code is all there is, and it sees the kernel language without asking.
const DEFAULTS: &[&str] = &["-O3", "-D__HIPCC_RTC__", "-include", "hip/detail/rtc.h", "-idirafter", "."];
const EMIT_IR: [&str; 2] = ["--cuda-device-only", "-emit-llvm"];

impl Program {
    pub fn compile(&self, options: &[&OsStr]) -> Result<Compiled> {
        let outcome = self.compile_with(&OwnNames::default(), options);
        let Err(Error::Rejected(log)) = &outcome else { return outcome };
        let own = OwnNames::in_log(log);
        if own == OwnNames::default() { outcome } else { self.compile_with(&own, options) }
    }

    fn compile_with(&self, own: &OwnNames, options: &[&OsStr]) -> Result<Compiled> {
        let workspace = Workspace::new()?;
        // It is read between our headers and the source.
        let preamble = workspace.write(".preamble", own.renamings().as_bytes())?;
        let first = [own.flag().unwrap_or_default().as_ref(), "-include".as_ref(), preamble.as_os_str()];
        let arguments = self.arguments(&workspace, &[&first, options].concat())?;
        let run = |mode: &[&str], output| {
            workspace.run(&mode.iter().map(OsString::from).chain(arguments.clone()).collect::<Vec<_>>(), output)
        };
        let (product, mode) = if options.contains(&OsStr::new("-fgpu-rdc")) {
            (Product::Bitcode, [&EMIT_IR[..], &["-c"]].concat())
        } else {
            (Product::CodeObject, vec!["--genco"])
        };
        let list_ir = || run(&[&EMIT_IR[..], &["-S", names::DEFINE_VARIABLES]].concat(), ".names.ll");
        let (output, ir) = thread::scope(|scope| {
            let listing = (!self.name_expressions.is_empty()).then(|| scope.spawn(list_ir));
            (run(&mode, ".output"), listing.map(|it| it.join().expect("running the compiler does not panic")))
        });
        let output = output?;
        let mangled_names = match ir.transpose()? {
            Some(ir) => self.mangled_names(&String::from_utf8_lossy(&ir.bytes))?,
            None => Vec::new(),
        };
        Ok(Compiled { product, bytes: output.bytes, warnings: output.warnings, mangled_names })
    }

    fn arguments(&self, workspace: &Workspace, options: &[&OsStr]) -> Result<Vec<OsString>> {
        let folder = workspace.folder();
        let mut arguments: Vec<OsString> = DEFAULTS.iter().map(OsString::from).collect();
        arguments.push(joined(&["-I".as_ref(), folder]));
        arguments.push(joined(&["-ffile-prefix-map=".as_ref(), folder, "/=".as_ref()]));
        // A header's name can lead anywhere, so nothing is written there: clang is told where to read instead.
        for (index, header) in self.headers.iter().enumerate() {
            let stored = workspace.write(&format!(".header{index}"), &header.text)?;
            let remapping = joined(&[&folder.join(&header.name), ";".as_ref(), &stored]);
            arguments.extend(["-Xclang".into(), "-remap-file".into(), "-Xclang".into(), remapping]);
        }
        arguments.extend(identity::inherited_flags(options).into_iter().map(OsString::from));
        arguments.extend(options.iter().filter(|option| !option.is_empty()).map(OsString::from));
        arguments.extend(["-x".into(), "hip".into(), self.write_source(workspace)?.into()]);
        Ok(arguments)
    }

    fn write_source(&self, workspace: &Workspace) -> Result<PathBuf> {
        let mut text = self.source.clone();
        if !self.name_expressions.is_empty() {
            text.extend(names::epilogue(&self.name_expressions).bytes());
        }
        let name = self.name.file_name().and_then(OsStr::to_str).unwrap_or("default_program");
        Ok(workspace.write(name, &text)?)
    }

    fn mangled_names(&self, ir: &str) -> Result<Vec<CString>> {
        let find = |(index, expression)| {
            let name = names::mangled(ir, index).and_then(|name| CString::new(name).ok());
            name.ok_or_else(|| Error::Rejected(format!("error: `{expression}` names no kernel or device variable\n")))
        };
        self.name_expressions.iter().enumerate().map(find).collect()
    }
}

fn joined(parts: &[&Path]) -> OsString {
    parts.iter().map(|part| part.as_os_str()).collect()
}
