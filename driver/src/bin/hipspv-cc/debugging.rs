//! What `-g` does for device code. Its kernels ask the runtime for builds with line numbers, which exist only once they
//! are launched. Until then a debugger would move a breakpoint to the next line that has host code, so each line of a
//! kernel also gets an instruction in a function that never runs.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Context, Result};
use formats::bundle::{Bundle, Needs};
use kernel_emit::opencl_c::line_directive;

use crate::session::{self, Session};
use crate::{carrier, link};

/// [`carrier::for_bundle`], with all that for a program that is built with `-g`.
pub fn carrier(session: &Session, bundle: &[u8], ids: &[&str]) -> Result<Vec<u8>> {
    if !session.options.debugs_device_code() {
        return carrier::for_bundle(bundle, ids);
    }
    let (mut bundle, mut lines) = (Bundle::parse(bundle)?, BTreeSet::new());
    for kernel in &mut bundle.kernels {
        kernel.needs |= Needs::LINES;
        let table = kernel.code.lines()?;
        let frames = table.frames.iter().filter(|frame| frame.line > 0);
        lines.extend(frames.map(|frame| (table.files[frame.file as usize].clone(), frame.line)));
    }
    let mut text = String::from("__attribute__((used, retain)) static void hipspv_device_code(void) {\n");
    for (file, line) in lines {
        writeln!(text, "{}\n__asm__ volatile(\"nop\");", line_directive(&file, line))?;
    }
    let folder = tempfile::tempdir_in(session.scratch("")).context("cannot make a temporary folder")?;
    let [source, stand_in, code, joined] = ["lines.c", "lines.o", "code.o", "all.o"].map(|it| folder.path().join(it));
    // A fixed name keeps the temporary one out of the object.
    session::write(&source, format!("#line 1 \"hipspv_device_code.c\"\n{text}}}\n"))?;
    let renaming = format!("-ffile-prefix-map={}=.", folder.path().display());
    session
        .run(session.clang().args(["-x", "c", "-g", "-fPIC", "-c", &renaming]).arg(source).arg("-o").arg(&stand_in))?;
    session::write(&code, carrier::for_bundle(&bundle.to_bytes(), ids)?)?;
    link::partial_link(session, [code, stand_in], &joined)?;
    session::read(&joined)
}
