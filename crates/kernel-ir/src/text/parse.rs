//! Parsing, line by line. Values and blocks may have any names, and be used before they are defined.

use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{Lexer, Result};
use super::mnemonics::{FLAGS, named, parse_op, parse_type};
use crate::{
    BlockId, Edge, Flags, Function, Inst, Layout, Location, Module, Op, ParameterInfo, Terminator, Type, Value,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ParseError {
    pub line: usize,
    pub message: String,
}

/// The result has not been verified.
impl FromStr for Module {
    type Err = ParseError;

    fn from_str(text: &str) -> std::result::Result<Self, ParseError> {
        let lines = Vec::from_iter((1..).zip(text.lines().map(Lexer::new)).filter(|(_, line)| !line.is_done()));
        let mut module = Module::default();
        for part in lines.chunk_by(|_, (_, next)| next.peek() != "function") {
            if part[0].1.peek() == "function" {
                parse_function(&mut module, part)?;
            } else {
                part.iter().try_for_each(|&line| whole(line, |line| declaration(&mut module, line)))?;
            }
        }
        Ok(module)
    }
}

type Line<'t> = (usize, Lexer<'t>);

fn whole<'t, T>(
    (line, mut lexer): Line<'t>,
    parse: impl FnOnce(&mut Lexer<'t>) -> Result<T>,
) -> std::result::Result<T, ParseError> {
    let parsed = parse(&mut lexer).and_then(|parsed| lexer.expect("").map(|()| parsed));
    parsed.map_err(|message| ParseError { line, message: message.replace("``", "the end of the line") })
}

fn declaration(module: &mut Module, line: &mut Lexer) -> Result<()> {
    if line.eat("shared") {
        module.shared.push(layout(line)?);
    } else if line.eat("work_group") {
        module.work_group = Some(line.list(Lexer::number)?.try_into().map_err(|_| "a work-group has three sizes")?);
    } else if line.eat("vector_width") {
        module.vector_width = Some(line.number()?);
    } else if line.eat("most_alignment") {
        module.most_alignment = Some(line.number()?);
    } else if line.eat("packed") {
        module.packed = line.list(Lexer::number)?;
    } else if line.eat("float_modes") {
        module.states_float_modes = true;
    } else {
        line.need("a declaration", |word| (word == "scalar").then_some(()))?;
        module.is_scalar = true;
    }
    Ok(())
}

fn layout(line: &mut Lexer) -> Result<Layout> {
    let size = line.number()?;
    line.expect("align")?;
    Ok(Layout { size, align: line.number()? })
}

fn parse_function(module: &mut Module, lines: &[Line]) -> std::result::Result<(), ParseError> {
    let mut function = whole(lines[0], |line| {
        line.expect("function")?;
        let name = line.string()?;
        let inline = if line.eat("inline") { Some(true) } else { line.eat("noinline").then_some(false) };
        let mut function =
            Function::new(name, if line.eat("->") { line.need("a type", parse_type)? } else { Type::Void });
        function.inline = inline;
        Ok(function)
    })?;
    let mut blocks = FxHashMap::default();
    for (_, label) in lines.iter().filter(|(_, line)| is_label(*line)) {
        blocks.insert(label.peek(), if blocks.is_empty() { BlockId::ENTRY } else { function.add_block() });
    }
    let (values, defined) = Default::default();
    let mut parser = Parser { module, function, block: BlockId::ENTRY, blocks, values, defined };
    lines[1..].iter().try_for_each(|&line| whole(line, |line| parser.line(line)))?;
    if let Some(name) = parser.values.keys().filter(|name| !parser.defined.contains(*name)).min() {
        return Err(ParseError { line: lines[0].0, message: format!("the function does not define `{name}`") });
    }
    let function = parser.function;
    module.functions.push(function);
    Ok(())
}

fn is_label(mut line: Lexer) -> bool {
    line.take(Some).is_some() && (line.eat("(") || line.eat(":") && line.is_done())
}

struct Parser<'m, 't> {
    module: &'m mut Module,
    function: Function,
    block: BlockId,
    blocks: FxHashMap<&'t str, BlockId>,
    values: FxHashMap<&'t str, Value>,
    defined: FxHashSet<&'t str>,
}

impl<'t> Parser<'_, 't> {
    fn line(&mut self, line: &mut Lexer<'t>) -> Result<()> {
        self.function[self.block].terminator = if is_label(*line) {
            return self.label(line);
        } else if line.eat("jump") {
            Terminator::Jump(self.edge(line)?)
        } else if line.eat("branch") {
            let condition = self.operand(line)?;
            line.expect(",")?;
            let edges = line.list(|line| self.edge(line))?;
            Terminator::Branch(condition, edges.try_into().map_err(|_| "a branch has two edges")?)
        } else if line.eat("return") {
            Terminator::Return((!line.is_done()).then(|| self.operand(line)).transpose()?)
        } else if line.eat("unreachable") {
            Terminator::Unreachable
        } else {
            return self.instruction(line);
        };
        Ok(())
    }

    fn label(&mut self, line: &mut Lexer<'t>) -> Result<()> {
        self.block = line.need("a block", |name| self.blocks.get(name).copied())?;
        let params = line.bracketed(|line| Ok((self.definition(line)?, attributes(line)?)))?;
        self.function[self.block].params = params.iter().map(|&(param, _)| param).collect();
        if self.module.functions.is_empty() && self.block == BlockId::ENTRY {
            self.module.parameters = params.iter().map(|&(_, info)| info).collect();
        }
        line.expect(":")
    }

    fn value(&mut self, name: &'t str) -> Value {
        *self.values.entry(name).or_insert_with(|| self.function.add_value(Inst::new(Op::Param, Type::Void, &[])))
    }

    /// `name: type`
    fn definition(&mut self, line: &mut Lexer<'t>) -> Result<Value> {
        let name = line.need("a new name", |name| self.defined.insert(name).then_some(name))?;
        line.expect(":")?;
        let value = self.value(name);
        self.function[value].ty = line.need("a type", parse_type)?;
        Ok(value)
    }

    fn instruction(&mut self, line: &mut Lexer<'t>) -> Result<()> {
        let mut ahead = *line;
        let value = if ahead.take(Some).is_some() && ahead.eat(":") {
            self.definition(line).and_then(|value| line.expect("=").map(|()| value))?
        } else {
            self.function.add_value(Inst::new(Op::Param, Type::Void, &[]))
        };
        let mut op = line.need("an operation", parse_op)?;
        if let Op::Ptx { text, .. } = &mut op {
            // Passes write only literals. A parsed module is a test's, and lives about as long as its process.
            *text = line.string()?.leak();
        }
        let flags: Flags = std::iter::from_fn(|| line.take(|word| named(&FLAGS, word))).collect();
        let has_operands = !line.is_done() && line.peek() != "@";
        let args = if has_operands { line.list(|line| self.operand(line))?.into() } else { Default::default() };
        self.function[value] = Inst { op, ty: self.function[value].ty, args, flags, location: self.location(line)? };
        self.function[self.block].body.push(value);
        Ok(())
    }

    fn location(&mut self, line: &mut Lexer) -> Result<Option<Location>> {
        let mut trace = Vec::new();
        while line.eat("@") {
            trace.push((line.string()?, line.expect(":").and_then(|()| line.number())?));
        }
        let locations = &mut self.module.locations;
        Ok(trace.iter().rev().fold(None, |call, (file, line)| Some(locations.intern(file, *line, call))))
    }

    fn edge(&mut self, line: &mut Lexer<'t>) -> Result<Edge> {
        let target = line.need("a block", |name| self.blocks.get(name).copied())?;
        Ok(Edge { target, args: line.bracketed(|line| self.operand(line))? })
    }

    fn operand(&mut self, line: &mut Lexer<'t>) -> Result<Value> {
        let word = line.need("an operand", |word| word.contains(char::is_alphanumeric).then_some(word))?;
        if let Ok(truth) = word.parse::<bool>() {
            return Ok(self.function.constant(Type::Bool, truth.into()));
        }
        if !line.eat(":") {
            return Ok(self.value(word));
        }
        let ty = line.need("a scalar type", |word| parse_type(word).filter(|ty| (1..=64).contains(&ty.bits())))?;
        let bits = match ty {
            _ if let Some(digits) = word.strip_prefix("0x") => u64::from_str_radix(digits, 16).ok(),
            Type::F32 => word.parse().ok().map(|number: f32| number.to_bits().into()),
            Type::F64 => word.parse().ok().map(f64::to_bits),
            _ => word.parse().ok().filter(|_| !ty.is_float()).map(i64::cast_unsigned),
        };
        Ok(self.function.constant(ty, bits.ok_or_else(|| format!("`{word}` is no {ty}"))?))
    }
}

fn attributes(line: &mut Lexer) -> Result<ParameterInfo> {
    let by_value = line.eat("byval").then(|| layout(line)).transpose()?;
    Ok(ParameterInfo { by_value, no_alias: line.eat("noalias"), read_only: line.eat("readonly") })
}
