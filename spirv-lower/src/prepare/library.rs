//! Links in the parts of device-library/ that a module needs.

use inkwell::context::Context;

use crate::Error;
use crate::llvm::{FastMath, Module, Value};

static BITCODE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.bc"));

/// `int (const char *format, const uint64_t *arguments, unsigned count)`, which calls of printf become.
pub const PRINTF: &str = "__hipspv_printf";
/// The same for a call whose result is used, which takes much more code.
pub const MEASURING_PRINTF: &str = "__hipspv_measuring_printf";
/// The steps of a call whose format is known: see device-library/printf.hip.
pub const TEXT_SIZE: &str = "__hipspv_text_size";
pub const RESERVE: &str = "__hipspv_reserve_record";
pub const COPY_TEXT: &str = "__hipspv_copy_text";
/// Reports the fault and ends the thread, as does [`STACK_OVERFLOW`].
pub const TRAP: &str = "__hipspv_trap";
pub const STACK_OVERFLOW: &str = "__hipspv_stack_overflow";
/// Calls of these appear only after LLVM is done.
pub const HOOKS: [&str; 7] = [PRINTF, MEASURING_PRINTF, TEXT_SIZE, RESERVE, COPY_TEXT, TRAP, STACK_OVERFLOW];

/// The intrinsics whose accuracy the library answers for. `std::sin(float)` is `llvm.sin.f32`, and must be `sinf`.
const INEXACT: [&str; 17] = [
    "acos", "asin", "atan", "atan2", "cos", "cosh", "exp", "exp10", "exp2", "log", "log10", "log2", "pow", "sin",
    "sinh", "tan", "tanh",
];

pub fn parse(context: &Context) -> Module<'_> {
    Module::parse_lazily(context, BITCODE)
}

pub fn link<'c>(context: &'c Context, module: &mut Module<'c>) -> Result<(), Error> {
    let library = parse(context);
    super::variables::tidy(&library);
    let globals = library.functions().chain(library.variables());
    globals.filter(|global| !global.is_declaration() && !global.is_local()).for_each(Value::make_on_demand);
    let declarations: Vec<Value> = module.functions().filter(|function| function.is_declaration()).collect();
    for function in declarations {
        redirect_calls(module, &library, function);
    }
    let needed = HOOKS.into_iter().filter(|&hook| match hook {
        TRAP | STACK_OVERFLOW => true,
        MEASURING_PRINTF => module.function("printf").is_some_and(may_have_result_used),
        _ => module.function("printf").is_some(),
    });
    for hook in needed.filter_map(|name| library.function(name)) {
        module.declare_like(hook);
    }
    module.link(library).map_err(Error::Link)
}

/// A use that is no call takes its address, and may become any call.
fn may_have_result_used(function: Value) -> bool {
    let calls = function.calls();
    calls.len() < function.users().len() || calls.iter().any(|call| !call.users().is_empty())
}

fn redirect_calls(module: &Module, library: &Module, function: Value) {
    let name = library_name(&function.name());
    let find = |name: &str| {
        library.function(name).filter(|it| !it.is_declaration() && it.value_type() == function.value_type())
    };
    // HIP names the approximate form of expf __expf, and so on.
    let (exact, approximate) = (find(&name), find(&format!("__{name}")));
    for call in function.calls() {
        let approximate = approximate.filter(|_| call.fast_math().contains(FastMath::APPROXIMATE));
        if let Some(target) = approximate.or(exact) {
            call.set_callee(module.declare_like(target));
        }
    }
}

fn library_name(name: &str) -> String {
    match name.split('.').collect::<Vec<_>>()[..] {
        ["llvm", "amdgcn", ref rest @ ..] => format!("__hipspv_amdgcn_{}", rest.join("_")),
        ["llvm", function, "f32"] if INEXACT.contains(&function) => format!("{function}f"),
        ["llvm", function, "f64"] if INEXACT.contains(&function) => function.to_owned(),
        _ => name.to_owned(),
    }
}
