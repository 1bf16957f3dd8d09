//! What each value is made from: an instruction's operands, or the arguments that edges pass for a block parameter.

use crate::{Function, Inst, Op, Query, Value};

pub struct Sources<'f> {
    function: &'f Function,
    passed: Vec<Vec<Value>>,
}

impl<'f> Sources<'f> {
    pub fn new(function: &'f Function) -> Self {
        let mut passed = vec![Vec::new(); function.values.len()];
        for edge in function.blocks.iter().flat_map(|block| block.terminator.edges()) {
            for (param, &arg) in function[edge.target].params.iter().zip(&edge.args) {
                passed[param.index()].push(arg);
            }
        }
        Self { function, passed }
    }

    pub fn of(&self, value: Value) -> &[Value] {
        if self.function[value].op == Op::Param { &self.passed[value.index()] } else { &self.function[value].args }
    }

    /// Marks, by index, the values and all that they come from through block parameters and `passes` instructions.
    pub fn behind(&self, mut values: Vec<Value>, passes: impl Fn(&Inst) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.function.values.len()];
        while let Some(value) = values.pop() {
            let inst = &self.function[value];
            if !std::mem::replace(&mut reached[value.index()], true) && (inst.op == Op::Param || passes(inst)) {
                values.extend(self.of(value));
            }
        }
        reached
    }

    /// Marks, by index, the results of `is_origin` instructions, and all that comes from them through block parameters
    /// and `passes` instructions.
    pub fn derived_from(&self, is_origin: impl Fn(&Inst) -> bool, passes: impl Fn(&Inst) -> bool) -> Vec<bool> {
        let mut marks: Vec<bool> = self.function.values.iter().map(is_origin).collect();
        self.spread(&mut marks, passes);
        marks
    }

    /// Marks, by index, the values that differ by their operands between threads that differ along the first `axes`.
    pub fn thread_dependent(&self, axes: u8) -> Vec<bool> {
        let is_origin = |inst: &Inst| match inst.op {
            Op::Query(Query::ThreadIndex | Query::GlobalIndex, axis) => axis < axes,
            op => matches!(op, Op::Atomic(..)),
        };
        self.derived_from(is_origin, |_| true)
    }

    /// Lets each value take up the marks of its sources, through block parameters and `passes` instructions.
    pub fn spread<T>(&self, marks: &mut [T], passes: impl Fn(&Inst) -> bool)
    where
        T: Copy + PartialEq + std::ops::BitOr<Output = T>,
    {
        let blocks = self.function.blocks.iter();
        let takers = blocks.flat_map(|block| block.params.iter().chain(&block.body)).copied();
        let takers: Vec<Value> =
            takers.filter(|&it| self.function[it].op == Op::Param || passes(&self.function[it])).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &value in &takers {
                let joined = self.of(value).iter().fold(marks[value.index()], |all, it| all | marks[it.index()]);
                changed |= std::mem::replace(&mut marks[value.index()], joined) != joined;
            }
        }
    }
}
