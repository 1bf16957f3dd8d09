//! Calls whose HIP twin depends on their arguments: CUDA overloads some functions, and CUDA 13 changed others.

use crate::hipify::port::Edit;
use crate::hipify::tokens::Token;

/// How to port one form of a call.
#[derive(Clone, Copy)]
enum Rewrite {
    /// Only the name changes.
    Name,
    /// HIP has no default for the last argument, which is 0.
    AddZero,
    /// HIP lacks the argument at this index, which must be null.
    DropNull(usize),
    /// The argument at this index is a `cudaMemLocation`, and not the number of a device.
    IfLocation(usize),
    /// HIP takes other arguments.
    ByHand,
}
use Rewrite::*;

/// CUDA's names without their prefix, the count of arguments, HIP's name, and what else changes.
#[rustfmt::skip]
const FORMS: &[(&str, usize, &str, Rewrite)] = &[
    ("CtxCreate", 4, "hipCtxCreate", DropNull(1)),
    ("EventCreate", 2, "hipEventCreateWithFlags", Name),
    ("GraphAddDependencies", 5, "hipGraphAddDependencies", DropNull(3)),
    ("GraphAddNode", 6, "hipGraphAddNode", DropNull(3)),
    ("GraphExecUpdate", 3, "hipGraphExecUpdate", ByHand),
    ("GraphGetEdges", 5, "hipGraphGetEdges", DropNull(3)),
    ("GraphInstantiate", 2, "hipGraphInstantiateWithFlags", AddZero),
    ("GraphInstantiate", 3, "hipGraphInstantiateWithFlags", Name),
    ("GraphKernelNodeCopyAttributes", 2, "hipGraphKernelNodeCopyAttributes", ByHand),
    ("GraphNodeGetDependencies", 4, "hipGraphNodeGetDependencies", DropNull(2)),
    ("GraphNodeGetDependentNodes", 4, "hipGraphNodeGetDependentNodes", DropNull(2)),
    ("GraphRemoveDependencies", 5, "hipGraphRemoveDependencies", DropNull(3)),
    ("MemAdvise", 4, "hipMemAdvise_v2", IfLocation(3)),
    ("MemPrefetchAsync", 4, "hipMemPrefetchAsync_v2", IfLocation(2)),
    ("MemPrefetchAsync", 5, "hipMemPrefetchAsync_v2", Name),
    ("Memcpy3DBatchAsync", 4, "hipMemcpy3DBatchAsync", ByHand),
    ("MemcpyBatchAsync", 8, "hipMemcpyBatchAsync", ByHand),
    ("OccupancyMaxPotentialBlockSize", 6, "hipModuleOccupancyMaxPotentialBlockSize", DropNull(3)),
    ("OccupancyMaxPotentialBlockSizeWithFlags", 7, "hipModuleOccupancyMaxPotentialBlockSizeWithFlags", DropNull(3)),
    ("StreamGetCaptureInfo", 2, "hipStreamIsCapturing", Name),
    ("StreamGetCaptureInfo", 4, "hipStreamGetCaptureInfo_v2", Name),
    ("StreamGetCaptureInfo", 5, "hipStreamGetCaptureInfo_v2", Name),
    ("StreamGetCaptureInfo", 6, "hipStreamGetCaptureInfo_v2", Name),
    ("StreamGetCaptureInfo", 7, "hipStreamGetCaptureInfo_v2", DropNull(5)),
    ("StreamUpdateCaptureDependencies", 5, "hipStreamUpdateCaptureDependencies", DropNull(2)),
];

pub struct Call {
    pub twin: &'static str,
    pub edit: Option<Edit>,
    pub needs_a_person: bool,
}

/// The call that starts with CUDA's name at `at`, if its twin is not simply that of the name.
pub fn port(tokens: &[Token], at: usize) -> Option<Call> {
    let name = tokens[at].text;
    let name = name.strip_prefix(b"cuda").or(name.strip_prefix(b"cu"))?;
    let mut forms = FORMS.iter().filter(|form| form.0.as_bytes() == name).peekable();
    forms.peek()?;
    let bounds = argument_bounds(tokens, at + 1)?;
    let &(_, count, twin, rewrite) = forms.find(|form| form.1 + 1 == bounds.len())?;
    let argument = |index: usize| &tokens[bounds[index] + 1..bounds[index + 1]];
    let start = |index: usize| tokens[bounds[index] + 1].start;
    let (edit, needs_a_person) = match rewrite {
        Name => (None, false),
        AddZero => (Some(Edit::new(tokens[bounds[count]].start..tokens[bounds[count]].start, ", 0")), false),
        DropNull(index) if matches!(argument(index), [it] if it.is_one_of(&["nullptr", "NULL", "0"])) => {
            (Some(Edit::new(start(index)..start(index + 1), "")), false)
        }
        IfLocation(index) => is_location(tokens, argument(index)).then_some((None, false))?,
        DropNull(_) | ByHand => (None, true),
    };
    Some(Call { twin, edit, needs_a_person })
}

/// The indices of the parenthesis at `opening`, of the commas between arguments, and of the closing parenthesis.
fn argument_bounds(tokens: &[Token], opening: usize) -> Option<Vec<usize>> {
    tokens.get(opening).filter(|token| token.is("("))?;
    let (mut bounds, mut depth) = (vec![opening], 0);
    for (at, token) in tokens.iter().enumerate().skip(opening + 1) {
        match token.text {
            b")" if depth == 0 => return Some([bounds, vec![at]].concat()),
            b"," if depth == 0 => bounds.push(at),
            b"(" | b"[" | b"{" => depth += 1,
            b")" | b"]" | b"}" => depth -= 1,
            b";" if depth <= 0 => break,
            _ => {}
        }
    }
    None
}

/// It is written in braces, or is a name that the file declares as one.
fn is_location(tokens: &[Token], argument: &[Token]) -> bool {
    let Some(last) = argument.last() else { return false };
    let declares = |it: &[Token]| {
        let name = if it[1].is("&") { it[2] } else { it[1] };
        it[0].is_one_of(&["cudaMemLocation", "CUmemLocation"]) && name.text == last.text
    };
    last.is("}") || tokens.windows(3).any(declares)
}
