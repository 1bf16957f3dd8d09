//! Writes the Rust code of CUDA's entry points.

use std::collections::BTreeSet;

use syn::Type;

use crate::Handwritten;
use crate::declarations::{Shape, text};
use crate::likeness::{Apis, Passing};

/// An entry point for each function of the headers. The error lists those that need a body written.
pub fn functions(apis: &Apis, handwritten: &Handwritten) -> Result<String, String> {
    let is_wanted = |name: &str| !name.starts_with("nvrtc") && !handwritten.exports.contains_key(name);
    let (mut code, mut lacking) = (String::new(), Vec::new());
    for (name, parameters) in apis.cuda.functions.iter().filter(|(name, _)| is_wanted(name)) {
        let body = if let Some(gap) = cuda_names::gap_of(name) {
            Ok(format!("refuse({name:?}, {:?})", gap.reason))
        } else if let Some(module) = handwritten.bodies.get(name) {
            let cast = |of: &Type| if text(of) == "CUdeviceptr" { " as *mut ()" } else { "" };
            let arguments = list(parameters, |index, of| format!("transmute(a{index}{})", cast(of)));
            Ok(format!("{{ need_device()?; super::{module}::{name}({arguments}) }}"))
        } else {
            forwarding(apis, name, parameters)
        };
        let api = if name.starts_with("cuda") { "runtime" } else { "driver" };
        match body {
            Ok(body) => code += &export(name, parameters, &format!("{api}_entry({name:?}, &mut || {body})")),
            Err(why) => lacking.push(format!("{name} ({why})")),
        }
    }
    if lacking.is_empty() { Ok(code) } else { Err(format!("src/api/cuda must define {}", lacking.join(", "))) }
}

/// A call of the function's twin.
fn forwarding(apis: &Apis, name: &str, parameters: &[Type]) -> Result<String, String> {
    let twin = apis.twin(name).ok_or("no twin")?;
    let theirs = &apis.hip.functions[&twin];
    if theirs.len() != parameters.len() {
        return Err(format!("{twin} has other parameters"));
    }
    let (mut before, mut arguments, mut after) = (String::new(), Vec::new(), String::new());
    for (index, (cuda, hip)) in parameters.iter().zip(theirs).enumerate() {
        // CUDA leaves out the `const` of some inputs.
        let may_answer = name.contains("Get");
        let passing = apis.passing(&apis.cuda.shape(cuda), &apis.hip.shape(hip), may_answer);
        let it = format!("a{index}");
        arguments.push(match passing.ok_or_else(|| format!("{twin} takes another type for {}", text(cuda)))? {
            Passing::AsItIs if matches!(apis.cuda.shape(cuda), Shape::Integer { .. }) => format!("{it} as _"),
            Passing::AsItIs => format!("transmute({it})"),
            Passing::Renumbered(values) => format!("renumbered({it}, {})?", pairs(&values)),
            Passing::Cleared => format!("cleared(Out::from_raw({it}))"),
            Passing::Converted { is_answer: false } => {
                before += &format!("let mut {it} = In::from_raw({it}).get()?.to_hip()?;");
                format!("&mut {it}")
            }
            Passing::Converted { is_answer: true } => {
                before += &format!("let (answer, mut {it}) = (Out::from_raw({it}), Default::default());");
                after += &format!("answer.write(FromHip::from_hip(&{it})?)?;");
                format!("&mut {it}")
            }
        });
    }
    Ok(format!("{{ {before} result(hip_abi::{twin}({}))?; {after} Ok(()) }}", arguments.join(", ")))
}

/// The variants that `renamings`, a header of `#define`s, selects for the per-thread default stream.
pub fn per_thread(apis: &Apis, handwritten: &Handwritten, renamings: &str) -> String {
    let scope = "let _scope = PerThreadDefault::enter();";
    let variant = |(original, variant)| export_call(apis, handwritten, variant, original, scope);
    renamings.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' ')).map(variant).collect()
}

/// The functions whose first form takes the same arguments as their `_v2`.
const UNCHANGED: &str = "cuCtxCreate cuCtxDestroy cuCtxPopCurrent cuCtxPushCurrent cuDevicePrimaryCtxRelease \
    cuDevicePrimaryCtxReset cuDevicePrimaryCtxSetFlags cuEventDestroy cuGraphicsResourceSetMapFlags cuIpcOpenMemHandle \
    cuLinkAddData cuLinkAddFile cuLinkCreate cuMemHostRegister cuStreamBatchMemOp cuStreamDestroy cuStreamWaitValue32 \
    cuStreamWaitValue64 cuStreamWriteValue32 cuStreamWriteValue64";

/// The symbols without a suffix that the headers no longer reach. Programs that open the library look them up, and
/// call them unchecked.
pub fn first_forms(apis: &Apis, handwritten: &Handwritten, header: &str) -> String {
    let is_exported = |name: &str| apis.cuda.functions.contains_key(name) || handwritten.exports.contains_key(name);
    let first_form = |name: &str| {
        let second = format!("{name}_v2");
        if UNCHANGED.split(' ').any(|it| it == name) {
            export_call(apis, handwritten, name, &second, "")
        } else {
            let refusal = format!("refuse({name:?}, \"only its later forms exist\")");
            export(name, &[], &format!("driver_entry({name:?}, &mut || {refusal})"))
        }
    };
    BTreeSet::from_iter(rows(header).map(|[name, ..]| name))
        .into_iter()
        .filter(|it| !is_exported(it))
        .map(first_form)
        .collect()
}

/// The lines of forms.inc, as a slice of names, releases and symbols.
pub fn forms(header: &str) -> String {
    let row = |[name, release, symbol]: [&str; 3]| format!("({name:?}, {release}, {symbol:?}),");
    format!("&[{}]", rows(header).map(row).collect::<String>())
}

fn rows(header: &str) -> impl Iterator<Item = [&str; 3]> {
    header.lines().filter_map(|line| line.strip_prefix("__HIPSPV_")?.split_once('(')).map(|(_, fields)| {
        let row = Vec::from_iter(fields.trim_end_matches(')').split(", ")).try_into();
        row.unwrap_or_else(|_| panic!("forms.inc has a malformed line that ends in {fields}"))
    })
}

pub fn pairs(values: &[(u32, u32)]) -> String {
    format!("&{values:?}")
}

/// An entry point that runs `prologue`, and then another one.
fn export_call(apis: &Apis, handwritten: &Handwritten, name: &str, callee: &str, prologue: &str) -> String {
    let parameters = &apis.cuda.functions[callee];
    let arguments = list(parameters, |index, _| format!("transmute(a{index})"));
    let module = handwritten.exports.get(callee).map_or("exports", String::as_str);
    export(name, parameters, &format!("{prologue} super::{module}::{callee}({arguments})"))
}

fn export(name: &str, parameters: &[Type], body: &str) -> String {
    let parameters = list(parameters, |index, of| format!("a{index}: {}", text(of)));
    format!("#[unsafe(no_mangle)]\nunsafe extern \"C\" fn {name}({parameters}) -> u32 {{\n    {body}\n}}\n")
}

fn list(parameters: &[Type], each: impl Fn(usize, &Type) -> String) -> String {
    Vec::from_iter(parameters.iter().enumerate().map(|(index, of)| each(index, of))).join(", ")
}
