//! Programs: creating, compiling, and fetching the results.

use std::ffi::{OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;

use hip_abi::*;
use jit::{Compiled, Header, Product, Program};

use crate::boundary::{Array, Handles, Result, Text, entry, required};

struct State {
    program: Program,
    compiled: Option<Compiled>,
    /// Terminated, unless it is empty: programs take a size of zero to mean that there is nothing to show.
    log: Vec<u8>,
}

impl State {
    fn output(&self, product: Product) -> Result<&[u8]> {
        let compiled = self.compiled.as_ref().filter(|compiled| compiled.product == product);
        compiled.map(|compiled| &compiled.bytes[..]).ok_or(HIPRTC_ERROR_INVALID_PROGRAM)
    }
}

static PROGRAMS: Handles<State> = Handles::new();

#[unsafe(no_mangle)]
extern "C" fn hiprtcCreateProgram(
    handle: Option<&mut usize>,
    source: Text,
    name: Text,
    header_count: c_int,
    headers: Array<Text>,
    header_names: Array<Text>,
) -> hiprtcResult {
    entry(|| {
        let handle = handle.ok_or(HIPRTC_ERROR_INVALID_PROGRAM)?;
        let headers = header_names.texts(header_count)?.into_iter().zip(headers.texts(header_count)?);
        let program = Program {
            name: name.get().unwrap_or_default().into(),
            source: required(source.get())?.as_bytes().into(),
            headers: headers.map(|(name, text)| Header { name: name.into(), text: text.as_bytes().into() }).collect(),
            name_expressions: Vec::new(),
        };
        *handle = PROGRAMS.insert(State { program, compiled: None, log: Vec::new() });
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcDestroyProgram(handle: Option<&usize>) -> hiprtcResult {
    entry(|| PROGRAMS.remove(*required(handle)?))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcCompileProgram(handle: usize, option_count: c_int, options: Array<Text>) -> hiprtcResult {
    PROGRAMS.with(handle, |state| {
        let outcome = state.program.compile(&options.texts(option_count)?);
        let (log, result) = match &outcome {
            Ok(compiled) => (compiled.warnings.clone(), Ok(())),
            Err(error @ jit::Error::Rejected(_)) => (error.to_string(), Err(HIPRTC_ERROR_COMPILATION)),
            Err(error) => (error.to_string(), Err(HIPRTC_ERROR_INTERNAL_ERROR)),
        };
        state.log = if log.is_empty() { log } else { log + "\0" }.into_bytes();
        state.compiled = outcome.ok();
        result
    })
}

fn expression(text: &Text) -> Result<&str> {
    required(text.get().and_then(OsStr::to_str).filter(|text| !text.trim().is_empty()))
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcAddNameExpression(handle: usize, text: Text) -> hiprtcResult {
    PROGRAMS.with(handle, |state| {
        if state.compiled.is_some() {
            return Err(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
        }
        state.program.name_expressions.push(expression(&text)?.into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetLoweredName(handle: usize, text: Text, name: Option<&mut *const c_char>) -> hiprtcResult {
    PROGRAMS.with(handle, |state| {
        let (wanted, name) = (expression(&text)?, required(name)?);
        let compiled = state.compiled.as_ref().ok_or(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)?;
        let index = state.program.name_expressions.iter().position(|known| known == wanted);
        *name = compiled.mangled_names[index.ok_or(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID)?].as_ptr();
        Ok(())
    })
}

/// Each result is fetched in two calls: its size, then its bytes.
macro_rules! results {
    ($($size:ident, $bytes:ident: $select:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $size(handle: usize, size: Option<&mut usize>) -> hiprtcResult {
            fetch(handle, $select, |bytes| required(size).map(|size| *size = bytes.len()))
        }

        #[unsafe(no_mangle)]
        extern "C" fn $bytes(handle: usize, buffer: Array<u8>) -> hiprtcResult {
            fetch(handle, $select, |bytes| buffer.write(bytes))
        }
    )*};
}

fn fetch(handle: usize, select: fn(&State) -> Result<&[u8]>, store: impl FnOnce(&[u8]) -> Result) -> hiprtcResult {
    PROGRAMS.with(handle, |state| store(select(state)?))
}

results! {
    hiprtcGetProgramLogSize, hiprtcGetProgramLog: |state| Ok(&state.log);
    hiprtcGetCodeSize, hiprtcGetCode: |state| state.output(Product::CodeObject);
    hiprtcGetBitcodeSize, hiprtcGetBitcode: |state| state.output(Product::Bitcode);
}
