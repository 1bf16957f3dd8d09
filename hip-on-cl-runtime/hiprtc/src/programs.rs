//! Programs: creating, compiling, and fetching the results.

use std::borrow::Cow;
use std::ffi::{OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

use hip_abi::handles::Handles;
use hip_abi::*;
use jit::{Compiled, Header, Product, Program};
use parking_lot::Mutex;

use crate::boundary::{Error, In, Out, Result, Text, entry, required, texts, with_object};

pub struct State {
    program: Program,
    pub compiled: Option<Compiled>,
    /// Terminated, unless it is empty: programs take a size of zero to mean that there is nothing to show.
    pub log: Vec<u8>,
}

impl State {
    pub fn compile(&mut self, options: &[&OsStr]) -> Result {
        let outcome = self.program.compile(options);
        let (log, result) = match &outcome {
            Ok(compiled) => (compiled.warnings.clone(), Ok(())),
            Err(error @ jit::Error::Rejected(_)) => (error.to_string(), Err(Error(HIPRTC_ERROR_COMPILATION))),
            Err(error) => (error.to_string(), Err(Error(HIPRTC_ERROR_INTERNAL_ERROR))),
        };
        self.log = if log.is_empty() { log } else { log + "\0" }.into_bytes();
        self.compiled = outcome.ok();
        result
    }

    fn output(&self, product: Product) -> Result<Cow<'_, [u8]>> {
        let compiled = self.compiled.as_ref().filter(|compiled| compiled.product == product);
        compiled.map(|compiled| compiled.bytes[..].into()).ok_or(Error(HIPRTC_ERROR_INVALID_PROGRAM))
    }
}

static PROGRAMS: Handles<Mutex<State>> = Handles::new();

pub fn with_program(handle: hiprtcProgram, body: impl FnOnce(&mut State) -> Result) -> hiprtcResult {
    with_object(&PROGRAMS, handle, body)
}

pub fn destroy(handle: hiprtcProgram) -> Result {
    required(PROGRAMS.remove(handle)).map(drop)
}

#[unsafe(no_mangle)]
pub extern "C" fn hiprtcCreateProgram(
    handle: Out<hiprtcProgram>,
    source: Text,
    name: Text,
    header_count: c_int,
    headers: In<Text>,
    header_names: In<Text>,
) -> hiprtcResult {
    entry(|| {
        handle.check().or(Err(Error(HIPRTC_ERROR_INVALID_PROGRAM)))?;
        let headers = texts(&header_names, header_count)?.into_iter().zip(texts(&headers, header_count)?);
        let program = Program {
            name: name.os_str().unwrap_or_default().into(),
            source: source.os_str()?.as_bytes().into(),
            headers: headers.map(|(name, text)| Header { name: name.into(), text: text.as_bytes().into() }).collect(),
            name_expressions: Vec::new(),
        };
        handle.write(PROGRAMS.insert(Arc::new(Mutex::new(State { program, compiled: None, log: Vec::new() }))))
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcDestroyProgram(handle: In<hiprtcProgram>) -> hiprtcResult {
    entry(|| destroy(*handle.get()?))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcCompileProgram(handle: hiprtcProgram, option_count: c_int, options: In<Text>) -> hiprtcResult {
    with_program(handle, |state| state.compile(&texts(&options, option_count)?))
}

fn expression(text: &Text) -> Result<&str> {
    required(text.text()?.to_str().ok().filter(|text| !text.trim().is_empty()))
}

#[unsafe(no_mangle)]
pub extern "C" fn hiprtcAddNameExpression(handle: hiprtcProgram, text: Text) -> hiprtcResult {
    with_program(handle, |state| {
        if state.compiled.is_some() {
            return Err(Error(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION));
        }
        state.program.name_expressions.push(expression(&text)?.into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hiprtcGetLoweredName(handle: hiprtcProgram, text: Text, name: Out<*const c_char>) -> hiprtcResult {
    with_program(handle, |state| {
        let wanted = name.check().and(expression(&text))?;
        let compiled = state.compiled.as_ref().ok_or(Error(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION))?;
        let index = state.program.name_expressions.iter().position(|known| known == wanted);
        name.write(compiled.mangled_names[index.ok_or(Error(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID))?].as_ptr())
    })
}

/// Each result is fetched in two calls: its size, then its bytes.
macro_rules! results {
    ($($size:ident, $bytes:ident: $select:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $size(handle: hiprtcProgram, size: Out<usize>) -> hiprtcResult {
            crate::programs::fetch(handle, $select, |bytes| size.write(bytes.len()))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $bytes(handle: hiprtcProgram, buffer: Out<u8>) -> hiprtcResult {
            crate::programs::fetch(handle, $select, |bytes| buffer.write_slice(bytes))
        }
    )*};
}
pub(crate) use results;

pub fn fetch(
    handle: hiprtcProgram,
    select: fn(&State) -> Result<Cow<'_, [u8]>>,
    store: impl FnOnce(&[u8]) -> Result,
) -> hiprtcResult {
    with_program(handle, |state| store(&select(state)?))
}

results! {
    hiprtcGetProgramLogSize, hiprtcGetProgramLog: |state| Ok(state.log[..].into());
    hiprtcGetCodeSize, hiprtcGetCode: |state| state.output(Product::CodeObject);
    hiprtcGetBitcodeSize, hiprtcGetBitcode: |state| state.output(Product::Bitcode);
}
