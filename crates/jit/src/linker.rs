//! Linking relocatable device code into one code object.

use std::ffi::OsString;

use crate::compiler::Workspace;
use crate::{Result, text};
use formats::bundle;

#[derive(Default)]
pub struct Linker {
    inputs: Vec<Vec<u8>>,
    /// The application reads it until it destroys the linker.
    code_object: Vec<u8>,
}

impl Linker {
    pub fn add(&mut self, input: Vec<u8>) {
        self.inputs.push(text::decode(&input).unwrap_or(input));
    }

    pub fn complete(&mut self) -> Result<&[u8]> {
        self.code_object = match self.inputs.as_slice() {
            [finished] if finished.starts_with(&bundle::MAGIC) => finished.clone(),
            modules => link(modules)?,
        };
        Ok(&self.code_object)
    }
}

fn link(modules: &[Vec<u8>]) -> Result<Vec<u8>> {
    let workspace = Workspace::new()?;
    let mut arguments = vec![OsString::from("--genco"), "-O3".into()];
    for (index, module) in modules.iter().enumerate() {
        arguments.push(workspace.write(&format!("input{index}.bc"), module)?.into());
    }
    Ok(workspace.run(&arguments, "linked")?.bytes)
}
