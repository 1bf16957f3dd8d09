//! One statement: its operands, blocks, labels and guards.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::code::{Code, Value, join};
use super::parser::{self, Instruction, Operand, Statement};
use super::registers::Register;
use super::template::{self, Binding};
use super::types::Type;
use super::{Assembly, Context, GET_REGISTER, Result, SET_REGISTER, Translation, Ty};

pub struct Translator<'a, 'c> {
    pub context: &'a mut Context<'c>,
    pub code: Code,
    pub bindings: Vec<Binding>,
    /// The declared registers that the statement names.
    pub used: BTreeSet<Register>,
    pub uses_carry: bool,
    /// LLVM's name for each label, by the statement that opens its block.
    labels: FxHashMap<(Option<usize>, String), String>,
    /// The statements that open the blocks around this place.
    blocks: Vec<usize>,
}

pub fn translate(context: &mut Context, assembly: &Assembly, name: &str) -> Result<Translation> {
    let bindings = template::bindings(assembly)?;
    let text = template::expand(assembly, &bindings);
    let statements = parser::parse(&text)?;
    let last_inherited = context.scopes.last_number();
    let (code, used, labels, blocks) = Default::default();
    let mut translator = Translator { context, code, bindings, used, uses_carry: false, labels, blocks };
    let params = Vec::from_iter((0..).zip(&assembly.arguments).map(|(index, it)| it.0.constant(format!("%a{index}"))));

    translator.name_labels(&statements)?;
    translator.bind(&params);
    let clobbers_memory = assembly.constraints.contains("~{memory}");
    let fence = clobbers_memory.then(|| "fence syncscope(\"singlethread\") seq_cst".to_owned());
    translator.code.lines.extend(fence.clone());
    statements.iter().enumerate().try_for_each(|(index, statement)| translator.statement(index, statement))?;
    translator.code.lines.extend(fence);
    translator.keep_registers(last_inherited)?;
    let result = translator.give_results(&assembly.results);

    let Translator { code, uses_carry, .. } = translator;
    context.declarations.extend(code.declarations);
    let body = [code.prologue, code.lines].concat().join("\n");
    let definition = format!("define {result} @\"{name}\"({}) convergent nounwind {{\n{body}\n}}\n", join(params));
    Ok(Translation { definition, uses_carry })
}

impl Binding {
    /// PTX has no operand of less than 16 bits.
    pub fn register(&self) -> Ty {
        if self.ty.bits() < 16 { Ty::I32 } else { Ty::Int(self.ty.bits()) }
    }
}

impl Translator<'_, '_> {
    fn name_labels(&mut self, statements: &[Statement]) -> Result<()> {
        let mut blocks = Vec::new();
        for (index, statement) in statements.iter().enumerate() {
            match *statement {
                Statement::Open => blocks.push(index),
                Statement::Close => _ = blocks.pop(),
                Statement::Label(label) => {
                    let earlier = self.labels.insert((blocks.last().copied(), label.into()), format!("l{index}"));
                    if earlier.is_some() {
                        return Err(format!("inline PTX has the label '{label}' twice"));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn label(&self, operand: &Operand) -> Result<String> {
        let Operand::Name(name) = *operand else { return Err("needs a label".into()) };
        let mut blocks = self.blocks.iter().rev().copied().map(Some).chain([None]);
        let found = blocks.find_map(|block| self.labels.get(&(block, name.into())).cloned());
        found.ok_or_else(|| format!("names '{name}', which is no label of this asm statement"))
    }

    fn bind(&mut self, params: &[Value]) {
        for (index, binding) in self.bindings.iter().enumerate() {
            let ty = binding.register();
            let first = binding.argument.map_or(ty.constant(0), |it| self.code.resize(&params[it], ty.bits(), false));
            self.code.prologue.push(format!("%o{index} = alloca {ty}"));
            self.code.lines.push(format!("store {first}, ptr %o{index}"));
        }
    }

    fn statement(&mut self, index: usize, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Open => {
                self.blocks.push(index);
                self.context.scopes.open();
            }
            Statement::Close => {
                self.blocks.pop();
                self.context.scopes.close()?;
            }
            Statement::Label(_) => self.code.jump(&format!("l{index}"), &format!("l{index}")),
            Statement::Registers(ty, names) => {
                let bits =
                    Type::from_name(ty).ok_or_else(|| format!("the PTX type '.{ty}' is not supported"))?.whole().bits();
                names.iter().try_for_each(|&(name, count)| self.context.scopes.declare(name, count, bits))?;
            }
            Statement::Instruction(instruction) => self
                .guarded(instruction)
                .map_err(|fault| format!("the PTX instruction '{}' {fault}", instruction.name()))?,
        }
        Ok(())
    }

    fn guarded(&mut self, instruction: &Instruction) -> Result<()> {
        let Some(guard) = &instruction.guard else { return self.instruction(instruction) };
        let (condition, [taken, after]) = (self.read(guard, Ty::BOOL)?, [(); 2].map(|()| self.code.fresh_name()));
        self.code.lines.extend([format!("br {condition}, label %{taken}, label %{after}"), format!("{taken}:")]);
        self.instruction(instruction)?;
        self.code.jump(&after, &after);
        Ok(())
    }

    /// Gives the registers their memory, and passes those that other statements may use.
    fn keep_registers(&mut self, last_inherited: u32) -> Result<()> {
        let mut body = std::mem::take(&mut self.code.lines);
        for &Register { number, bits } in &self.used {
            let first = match number <= last_inherited {
                true if bits > 64 => return Err("a PTX register of 128 bits cannot pass between asm statements".into()),
                true => self.code.call(Ty::I64, GET_REGISTER, &[Ty::I32.constant(number)]),
                false => Ty::I64.constant(0),
            };
            let first = self.code.resize(&first, bits, false);
            self.code.prologue.push(format!("%r{number} = alloca i{bits}"));
            self.code.lines.push(format!("store {first}, ptr %r{number}"));
        }
        self.code.lines.append(&mut body);
        for &Register { number, bits } in self.used.iter().filter(|&&register| self.context.scopes.holds(register)) {
            let last = self.code.emit(Ty::Int(bits), format!("load i{bits}, ptr %r{number}"));
            let last = self.code.resize(&last, 64, false);
            self.code.call(Ty::Void, SET_REGISTER, &[Ty::I32.constant(number), last]);
        }
        Ok(())
    }

    /// Gives the text of their type.
    fn give_results(&mut self, types: &[Ty]) -> String {
        let result = |(index, &ty): (usize, &Ty)| {
            let register = self.bindings[index].register();
            let last = self.code.emit(register, format!("load {register}, ptr %o{index}"));
            let bits = self.code.resize(&last, ty.bits(), false);
            self.code.reinterpret(&bits, ty)
        };
        let results = Vec::from_iter(types.iter().enumerate().map(result));
        let (ty, value) = match &results[..] {
            [] => ("void".into(), String::new()),
            [only] => (only.ty.to_string(), only.name.clone()),
            _ => {
                let ty = format!("{{ {} }}", join(types));
                let insert = |all: String, (index, result)| {
                    self.code.emit(Ty::I32, format!("insertvalue {ty} {all}, {result}, {index}")).name
                };
                (ty.clone(), results.iter().enumerate().fold("poison".into(), insert))
            }
        };
        self.code.lines.push(format!("ret {ty} {value}"));
        ty
    }
}
