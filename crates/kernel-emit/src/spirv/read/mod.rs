//! Reading a module that we wrote. Anything else is an error, never a panic, which rspirv's parser does not promise.

mod function;
mod globals;
mod instruction;

use kernel_ir::{Location, Module};
use rspirv::spirv::{MAGIC_NUMBER, Op as Opcode};

use crate::spirv::{Error, Line};
use function::FunctionReader;
use globals::Globals;

type Id = u32;
type Result<T> = std::result::Result<T, Error>;

const HEADER_WORDS: usize = 5;

/// Takes little-endian words at any alignment, and gives a module that passes [`kernel_ir::verify::check`].
pub fn read(bytes: &[u8]) -> Result<Module> {
    read_with_lines(bytes, &[])
}

/// The caller gives the module the table that the locations refer to.
pub fn read_with_lines(bytes: &[u8], lines: &[Line]) -> Result<Module> {
    let (words, rest) = bytes.as_chunks();
    let words: Vec<u32> = words.iter().map(|&word| u32::from_le_bytes(word)).collect();
    if !rest.is_empty() || words.len() < HEADER_WORDS || words[0] != MAGIC_NUMBER {
        return Err(Error("it has no header".into()));
    }
    let instructions = split(&words, lines)?;
    let first_function = instructions.iter().position(|it| it.opcode == Opcode::Function);
    let (head, rest) = instructions.split_at(first_function.ok_or(Error("it has no function".into()))?);
    let functions = rest.split_inclusive(|instruction| instruction.opcode == Opcode::FunctionEnd);
    let definitions: Vec<_> = functions.filter(|body| body.iter().any(|it| it.opcode == Opcode::Label)).collect();

    let mut globals = Globals::read(head)?;
    for definition in &definitions {
        globals.functions.push(definition[0].word(1)?);
    }
    let mut module = Module { shared: globals.shared.clone(), work_group: globals.work_group, ..Module::default() };
    for definition in definitions {
        let (function, parameters) = FunctionReader::read(&globals, definition)?;
        if module.functions.is_empty() {
            module.parameters = parameters;
        }
        module.functions.push(function);
    }
    kernel_ir::verify::check(&module).map_err(Error)?;
    Ok(module)
}

#[derive(Clone, Copy)]
struct Instruction<'w> {
    opcode: Opcode,
    operands: &'w [u32],
    location: Option<Location>,
}

fn split<'w>(all: &'w [u32], lines: &[Line]) -> Result<Vec<Instruction<'w>>> {
    let (mut words, mut instructions) = (&all[HEADER_WORDS..], Vec::new());
    while let Some(&first) = words.first() {
        let (length, number) = ((first >> 16) as usize, first & 0xffff);
        let opcode = Opcode::from_u32(number).ok_or_else(|| Error(format!("opcode {number} is unknown")))?;
        let operands = words.get(1..length).ok_or_else(|| Error(format!("an Op{opcode:?} is cut short")))?;
        let earlier = lines.partition_point(|&(word, _)| word as usize <= all.len() - words.len());
        instructions.push(Instruction { opcode, operands, location: lines[..earlier].last().and_then(|line| line.1) });
        words = &words[length..];
    }
    Ok(instructions)
}

impl<'w> Instruction<'w> {
    fn unexpected(&self) -> Error {
        Error(format!("Op{:?} {:?} is not as hipspv writes it", self.opcode, self.operands))
    }

    /// The outcome of a look-up that must succeed for this instruction to make sense.
    fn need<T>(&self, found: Option<T>) -> Result<T> {
        found.ok_or_else(|| self.unexpected())
    }

    fn word(&self, index: usize) -> Result<u32> {
        self.need(self.operands.get(index).copied())
    }

    fn words_from(&self, index: usize) -> Result<&'w [u32]> {
        self.need(self.operands.get(index..))
    }

    fn string(&self, index: usize) -> Result<String> {
        let bytes = self.words_from(index)?.iter().flat_map(|word| word.to_le_bytes());
        self.need(String::from_utf8(bytes.take_while(|&byte| byte != 0).collect()).ok())
    }
}
