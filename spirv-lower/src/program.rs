//! All the device code of a module in kernel-ir, before it is split by kernel.

use kernel_ir::{Function, FunctionId, Layout, Locations, Op};

use crate::import::Variables;

pub struct Program {
    /// Indexed by the `FunctionId` in their calls. Any may call any.
    pub functions: Vec<Function>,
    pub kernels: Vec<Kernel>,
    pub variables: Variables,
    pub locations: Locations,
    /// The library function that reports a full stack.
    pub stack_overflow: FunctionId,
}

impl Program {
    /// The groups of functions that call each other, by index, each after those that it calls.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let edges: Vec<_> = self.functions.iter().map(|it| callees(it).map(FunctionId::index).collect()).collect();
        components_callees_first(&edges)
    }
}

pub struct Kernel {
    pub name: String,
    /// It has no parameters yet, and reads its arguments through `Symbol::Argument`.
    pub function: FunctionId,
    pub arguments: Vec<Argument>,
    pub max_threads: Option<u32>,
    pub min_blocks: Option<u32>,
    pub is_fast_math: bool,
}

#[derive(Clone, Copy)]
pub struct Argument {
    /// Within the packed arguments.
    pub offset: u32,
    pub size: u32,
    pub align: u32,
    /// A `__restrict__` pointer.
    pub no_alias: bool,
}

impl Argument {
    pub fn layout(self) -> Layout {
        Layout::new(self.size, self.align)
    }
}

/// The functions that one calls, with repeats.
pub fn callees(function: &Function) -> impl Iterator<Item = FunctionId> {
    function.body().filter_map(|value| if let Op::Call(id) = function[value].op { Some(id) } else { None })
}

/// The strongly connected components of a call graph, each after those that it calls. Kosaraju's algorithm.
pub fn components_callees_first(callees: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut callers = vec![Vec::new(); callees.len()];
    for (caller, list) in callees.iter().enumerate() {
        list.iter().for_each(|&callee| callers[callee].push(caller));
    }
    let mut seen = vec![false; callees.len()];
    let finished: Vec<usize> = (0..callees.len()).flat_map(|root| postorder(&callers, root, &mut seen)).collect();
    seen.fill(false);
    finished.iter().rev().map(|&root| postorder(callees, root, &mut seen)).filter(|it| !it.is_empty()).collect()
}

fn postorder(edges: &[Vec<usize>], root: usize, seen: &mut [bool]) -> Vec<usize> {
    let (mut order, mut path) = (Vec::new(), Vec::new());
    if !std::mem::replace(&mut seen[root], true) {
        path.push((root, edges[root].iter()));
    }
    while let Some((node, rest)) = path.last_mut() {
        match rest.find(|&&next| !seen[next]) {
            Some(&next) => {
                seen[next] = true;
                path.push((next, edges[next].iter()));
            }
            None => {
                order.push(*node);
                path.pop();
            }
        }
    }
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn mutual_recursion_is_one_component_between_its_caller_and_its_callee() {
        let mut components = super::components_callees_first(&[vec![1], vec![2], vec![1, 3], vec![]]);
        components[1].sort();
        assert_eq!(components, [vec![3], vec![1, 2], vec![0]]);
    }
}
