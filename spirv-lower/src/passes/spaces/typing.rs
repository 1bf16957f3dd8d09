//! Decides which pointers stay flat.
//!
//! A global pointer turns flat by a cast, but a shared or a private one cannot: its variable must lie in an arena.
//! So flatness spreads, both ways, along everything that connects such pointers.

use kernel_ir::{Cast, Module, Op, Space, Symbol, Terminator, Type, Value};
use rustc_hash::FxHashMap;

use super::regions::{Inferred, Regions};
use crate::scalar::FLAT;

/// A value in a function, or with `None` its result.
type Node = (usize, Option<Value>);

struct Graph<'a> {
    module: &'a Module,
    inferred: &'a Inferred,
    neighbours: FxHashMap<Node, Vec<Node>>,
    flat: Vec<Node>,
}

/// The final type of each value, by function; `I64` for a flat pointer. That of the function's result comes last.
pub fn choose(module: &Module, inferred: &Inferred) -> Vec<Vec<Type>> {
    let mut graph = Graph { module, inferred, neighbours: FxHashMap::default(), flat: Vec::new() };
    let mut first_uses = FxHashMap::default();
    (0..module.functions.len()).for_each(|index| graph.connect_function(index, &mut first_uses));

    let mut types: Vec<Vec<Type>> = Vec::new();
    for (index, function) in module.functions.iter().enumerate() {
        let nodes = (0..function.values.len() as u32).map(|it| (index, Some(Value(it)))).chain([(index, None)]);
        let type_of = |node| match graph.regions(node).map(Regions::space) {
            None => graph.ty(node),
            Some(Some(space)) => Type::Ptr(space),
            Some(None) => {
                graph.flat.push(node);
                FLAT
            }
        };
        types.push(nodes.map(type_of).collect());
    }
    while let Some(node @ (index, value)) = graph.flat.pop() {
        let position = value.map_or(module.functions[index].values.len(), Value::index);
        if std::mem::replace(&mut types[index][position], Type::I64) != Type::I64 {
            graph.flat.extend(graph.neighbours.get(&node).into_iter().flatten());
        }
    }
    types
}

impl Graph<'_> {
    fn ty(&self, (index, value): Node) -> Type {
        let function = &self.module.functions[index];
        value.map_or(function.result, |value| function[value].ty)
    }

    /// `None` for what is no pointer.
    fn regions(&self, node @ (index, value): Node) -> Option<Regions> {
        let regions = value.map_or(self.inferred.results[index], |value| self.inferred.values[index][value.index()]);
        (self.ty(node) == FLAT).then_some(regions)
    }

    fn is_local(&self, node: Node) -> bool {
        self.regions(node).is_some_and(|regions| regions.space() != Some(Space::Global))
    }

    fn connect(&mut self, first: Node, second: Node) {
        if self.is_local(first) && self.is_local(second) {
            self.neighbours.entry(first).or_default().push(second);
            self.neighbours.entry(second).or_default().push(first);
        }
    }

    /// `first_uses` has a use of each shared variable, since all its uses must agree on where it lies.
    fn connect_function(&mut self, index: usize, first_uses: &mut FxHashMap<u32, Node>) {
        let module = self.module;
        let function = &module.functions[index];
        let node = |value: Value| (index, Some(value));
        for value in function.body() {
            let inst = &function[value];
            match inst.op {
                Op::Offset { .. } | Op::Select => inst.args.iter().for_each(|&it| self.connect(node(it), node(value))),
                Op::Compare(_) => self.connect(node(inst.args[0]), node(inst.args[1])),
                Op::Cast(Cast::IntToPtr) if self.is_local(node(value)) => self.flat.push(node(value)),
                Op::Cast(Cast::PtrToInt) if self.is_local(node(inst.args[0])) => self.flat.push(node(inst.args[0])),
                Op::Call(callee) => {
                    for (&param, &arg) in module[callee].params().iter().zip(&inst.args) {
                        self.connect((callee.index(), Some(param)), node(arg));
                    }
                    self.connect((callee.index(), None), node(value));
                }
                _ if let Some(Symbol::SharedVariable(variable)) = inst.op.symbol() => {
                    self.connect(*first_uses.entry(variable).or_insert(node(value)), node(value));
                }
                _ => {}
            }
        }
        for terminator in function.blocks.iter().map(|block| &block.terminator) {
            for edge in terminator.edges() {
                for (&param, &arg) in function[edge.target].params.iter().zip(&edge.args) {
                    self.connect(node(param), node(arg));
                }
            }
            if let &Terminator::Return(Some(result)) = terminator {
                self.connect((index, None), node(result));
            }
        }
    }
}
