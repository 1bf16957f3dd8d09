//! Printing. Values are numbered in the order of the listing, so equal code gives equal text.

use std::fmt::{self, Display, Formatter};

use rustc_hash::FxHashMap;

use super::lexer::quoted;
use super::mnemonics::FLAGS;
use crate::{BlockId, Edge, Function, Layout, Module, ParameterInfo, Terminator, Type, Value};

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.shared.iter().try_for_each(|Layout { size, align }| writeln!(f, "shared {size} align {align}"))?;
        self.work_group.iter().try_for_each(|[x, y, z]| writeln!(f, "work_group {x}, {y}, {z}"))?;
        self.vector_width.iter().try_for_each(|width| writeln!(f, "vector_width {width}"))?;
        if self.is_scalar {
            writeln!(f, "scalar")?;
        }
        self.most_alignment.iter().try_for_each(|bytes| writeln!(f, "most_alignment {bytes}"))?;
        if !self.packed.is_empty() {
            writeln!(f, "packed {}", Vec::from_iter(self.packed.iter().map(usize::to_string)).join(", "))?;
        }
        if self.states_float_modes {
            writeln!(f, "float_modes")?;
        }
        for (index, function) in self.functions.iter().enumerate() {
            let parameters = if index == 0 { &self.parameters[..] } else { &[] };
            Printer::new(self, function).function(f, parameters)?;
        }
        Ok(())
    }
}

impl Module {
    /// One instruction, as in the listing.
    pub fn describe(&self, function: &Function, value: Value) -> String {
        Printer::new(self, function).instruction(value)
    }
}

struct Printer<'m> {
    module: &'m Module,
    function: &'m Function,
    numbers: FxHashMap<Value, usize>,
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module, function: &'m Function) -> Self {
        let listed = function.blocks.iter().flat_map(|block| block.params.iter().chain(&block.body)).copied();
        Self { module, function, numbers: listed.filter(|&it| function[it].ty != Type::Void).zip(0..).collect() }
    }

    fn function(&self, f: &mut Formatter, parameters: &[ParameterInfo]) -> fmt::Result {
        let Function { name, result, inline, .. } = self.function;
        let is_word = !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        write!(f, "function {}", if is_word { name.clone() } else { quoted(name) })?;
        f.write_str(inline.map_or("", |inline| if inline { " inline" } else { " noinline" }))?;
        if *result == Type::Void { writeln!(f) } else { writeln!(f, " -> {result}") }?;
        for block in self.function.block_ids() {
            let info = |index: usize| parameters.get(index).filter(|_| block == BlockId::ENTRY).copied();
            let params = self.function[block].params.iter().enumerate();
            let params = params.map(|(index, &param)| self.definition(param) + &attributes(info(index)));
            writeln!(f, "b{}{}:", block.0, in_brackets(params))?;
            self.function[block].body.iter().try_for_each(|&value| writeln!(f, "  {}", self.instruction(value)))?;
            writeln!(f, "  {}", self.terminator(&self.function[block].terminator))?;
        }
        Ok(())
    }

    fn definition(&self, value: Value) -> String {
        format!("{}: {}", self.operand(value), self.function[value].ty)
    }

    fn instruction(&self, value: Value) -> String {
        let inst = &self.function[value];
        let mut words = Vec::from_iter((inst.ty != Type::Void).then(|| self.definition(value) + " ="));
        words.push(inst.op.to_string());
        words.extend(FLAGS.iter().filter(|(flag, _)| inst.flags.contains(*flag)).map(|(_, name)| name.to_string()));
        if !inst.args.is_empty() {
            words.push(Vec::from_iter(inst.args.iter().map(|&arg| self.operand(arg))).join(", "));
        }
        let trace = inst.location.into_iter().flat_map(|location| self.module.locations.trace(location));
        words.extend(trace.map(|(file, line)| format!("@ {}:{line}", quoted(file))));
        words.join(" ")
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Jump(edge) => format!("jump {}", self.edge(edge)),
            Terminator::Branch(condition, [yes, no]) => {
                format!("branch {}, {}, {}", self.operand(*condition), self.edge(yes), self.edge(no))
            }
            Terminator::Return(Some(result)) => format!("return {}", self.operand(*result)),
            Terminator::Return(None) => "return".into(),
            Terminator::Unreachable => "unreachable".into(),
        }
    }

    fn edge(&self, edge: &Edge) -> String {
        format!("b{}{}", edge.target.0, in_brackets(edge.args.iter().map(|&arg| self.operand(arg))))
    }

    fn operand(&self, value: Value) -> String {
        let ty = self.function[value].ty;
        let Some(bits) = self.function.as_constant(value) else {
            return self.numbers.get(&value).map_or_else(|| "undefined".into(), |number| format!("v{number}"));
        };
        match ty {
            Type::Bool => (bits != 0).to_string(),
            Type::F32 if !f32::from_bits(bits as u32).is_nan() => format!("{:?}:{ty}", f32::from_bits(bits as u32)),
            Type::F64 if !f64::from_bits(bits).is_nan() => format!("{:?}:{ty}", f64::from_bits(bits)),
            _ if ty.is_int() => format!("{}:{ty}", ty.signed(bits)),
            _ => format!("{bits:#x}:{ty}"),
        }
    }
}

fn attributes(info: Option<ParameterInfo>) -> String {
    let ParameterInfo { by_value, no_alias, read_only } = info.unwrap_or_default();
    let by_value = by_value.map(|Layout { size, align }| format!(" byval {size} align {align}"));
    [by_value.as_deref(), no_alias.then_some(" noalias"), read_only.then_some(" readonly")]
        .into_iter()
        .flatten()
        .collect()
}

/// Nothing for an empty list.
fn in_brackets(items: impl Iterator<Item = String>) -> String {
    let list = Vec::from_iter(items).join(", ");
    if list.is_empty() { list } else { format!("({list})") }
}
