//! Replaces inline PTX with calls of the functions that [`crate::ptx`] writes. A statement that cannot be translated
//! stays, with the reason beside it: that is an error only if a kernel reaches it.

use inkwell::context::Context;
use rustc_hash::FxHashMap;

use super::library;
use crate::llvm::{Attribute, Builder, Kind, Module, Opcode, Place, Shape, Value};
use crate::ptx::{self, Assembly, Library, Ty};
use crate::{CLAMPING_SHIFTS_ATTRIBUTE, Error, Options};

/// Of a statement that stays.
pub const REFUSAL_ATTRIBUTE: &str = "hipspv-refusal";
/// Of a function whose statements may pass the carry flag to its caller's.
pub const CARRY_ATTRIBUTE: &str = "hipspv-carry";

pub const NO_ASSEMBLY: &str =
    "a kernel cannot use inline assembly other than PTX, since it runs on devices of any vendor";

pub fn translate<'c>(context: &'c Context, module: &mut Module<'c>, options: &Options) -> Result<(), Error> {
    if statements(module).is_empty() {
        return Ok(());
    }
    let library = Library::new(&library::parse(context));
    let mut shared =
        ptx::Context { library: &library, options, scopes: Default::default(), declarations: Default::default() };
    let (mut text, mut current) = (module.target_lines(), None);
    for (index, (function, statement)) in statements(module).into_iter().enumerate() {
        if current.replace(function) != Some(function) {
            shared.scopes.start_function();
        }
        let assembly = describe(statement).ok_or_else(|| "an operand of inline PTX has no register's type".to_owned());
        match assembly.and_then(|assembly| ptx::translate(&mut shared, &assembly, &name(index))) {
            Ok(translation) => {
                text += &translation.definition;
                if translation.uses_carry {
                    function.add_attribute(Place::Function, Attribute::Text(CARRY_ATTRIBUTE, ""));
                }
            }
            Err(reason) => {
                let is_cuda = function.text_attribute(CLAMPING_SHIFTS_ATTRIBUTE).is_some();
                let reason = if is_cuda { reason } else { format!("{NO_ASSEMBLY}; {reason}") };
                statement.add_attribute(Place::Function, Attribute::Text(REFUSAL_ATTRIBUTE, &reason));
            }
        }
    }
    text.extend(shared.declarations.iter().flat_map(|line| [line, "\n"]));
    module.link(Module::parse(context, text.as_bytes()).map_err(Error::Bug)?).map_err(Error::Bug)?;

    for (index, (_, statement)) in statements(module).into_iter().enumerate() {
        if let Some(function) = module.function(&name(index)) {
            statement.replace_uses_with(
                Builder::before(module, statement).call(function, &Vec::from_iter(statement.arguments())),
            );
            statement.erase();
        }
    }
    Ok(())
}

fn name(index: usize) -> String {
    format!("__hipspv_asm {index}")
}

/// Each with its function. An empty one only hides values from the optimiser, and stays to do so.
fn statements<'m>(module: &'m Module) -> Vec<(Value<'m>, Value<'m>)> {
    let is_statement = |inst: &Value| {
        inst.is(Opcode::LLVMCall)
            && inst.callee().kind() == Kind::LLVMInlineAsmValueKind
            && !inst.callee().assembly().0.trim().is_empty()
    };
    module
        .definitions()
        .flat_map(|function| function.body().filter(is_statement).map(move |it| (function, it)))
        .collect()
}

fn describe(statement: Value) -> Option<Assembly> {
    let (ty, (template, constraints)) = (statement.ty(), statement.callee().assembly());
    let results = match ty.shape() {
        Shape::Void => Vec::new(),
        Shape::Struct => (0..ty.member_count()).map(|index| Ty::of(ty.member(index))).collect::<Option<_>>()?,
        _ => vec![Ty::of(ty)?],
    };
    let constant =
        |it: Value| if it.ty().shape() == Shape::Int(1) { it.as_u64().map(|it| it as i64) } else { it.as_i64() };
    let arguments = statement.arguments().map(|it| Some((Ty::of(it.ty())?, constant(it)))).collect::<Option<_>>()?;
    Some(Assembly { template, constraints, results, arguments })
}

/// Once statements are inlined, the registers that pass between them become local variables.
pub fn localise_registers(module: &mut Module) -> Result<(), Error> {
    let calls = |name| module.function(name).into_iter().flat_map(Value::calls);
    let mut variables = FxHashMap::default();
    for call in calls(ptx::GET_REGISTER).chain(calls(ptx::SET_REGISTER)).collect::<Vec<_>>() {
        let (function, number) = (call.function(), call.operand(0));
        let ty = number.ty().with_int_lanes(64);
        let first = function.body().next().expect("it holds the call");
        let variable =
            *variables.entry((function, number)).or_insert_with(|| Builder::before(module, first).allocate(ty));
        match call.arguments().nth(1) {
            Some(value) => Builder::before(module, call).store(variable, value),
            None => call.replace_uses_with(Builder::before(module, call).load(ty, variable)),
        }
        call.erase();
    }
    if !variables.is_empty() {
        module.run_passes("function(sroa)").map_err(Error::Bug)?;
        super::undefined::zero_unset_values(module);
    }
    Ok(())
}
