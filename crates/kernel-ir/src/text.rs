//! A readable listing, for tests and for debugging.

use std::fmt::{self, Display, Formatter};

use crate::{Edge, Function, Module, Op, Terminator, Type, Value};

impl Display for Type {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let name = match self {
            Self::Ptr(space) => format!("{space:?}*"),
            Self::Vector { bits, lanes } => format!("i{bits}x{lanes}"),
            other => format!("{other:?}"),
        };
        f.write_str(&name.to_lowercase())
    }
}

impl Function {
    fn operand(&self, value: Value) -> String {
        match (self.as_constant(value), self[value].ty) {
            (None, _) => format!("v{}", value.0),
            (Some(bits), Type::Bool) => (bits != 0).to_string(),
            (Some(bits), ty) if ty.is_int() => ty.signed(bits).to_string(),
            (Some(bits), _) => format!("{bits:#x}"),
        }
    }

    fn operands(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.operand(value)).collect::<Vec<_>>().join(", ")
    }

    fn edge(&self, edge: &Edge) -> String {
        format!("b{}({})", edge.target.0, self.operands(&edge.args))
    }

    /// One instruction, as in the listing.
    pub fn describe(&self, value: Value) -> String {
        let inst = &self[value];
        let result = if inst.ty == Type::Void { String::new() } else { format!("v{}: {} = ", value.0, inst.ty) };
        let op = match inst.op {
            Op::Unary(op) => format!("{op:?}"),
            Op::Binary(op) => format!("{op:?}"),
            Op::Compare(op) => format!("{op:?}"),
            Op::Cast(op) => format!("{op:?}"),
            other => format!("{other:?}"),
        };
        let flags: String = inst.flags.iter_names().map(|(name, _)| format!(" {name}")).collect();
        format!("{result}{op} {}{flags}", self.operands(&inst.args)).trim_end().to_owned()
    }
}

impl Display for Function {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "function {} -> {}", self.name, self.result)?;
        for (index, block) in self.blocks.iter().enumerate() {
            let params: Vec<_> = block.params.iter().map(|&it| format!("v{}: {}", it.0, self[it].ty)).collect();
            writeln!(f, "b{index}({}):", params.join(", "))?;
            block.body.iter().try_for_each(|&value| writeln!(f, "  {}", self.describe(value)))?;
            match &block.terminator {
                Terminator::Jump(edge) => writeln!(f, "  jump {}", self.edge(edge)),
                Terminator::Branch(condition, [yes, no]) => {
                    writeln!(f, "  branch {}, {}, {}", self.operand(*condition), self.edge(yes), self.edge(no))
                }
                Terminator::Return(result) => writeln!(f, "  return({})", self.operands(result.as_slice())),
                Terminator::Unreachable => writeln!(f, "  unreachable"),
            }?;
        }
        Ok(())
    }
}

impl Display for Module {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.shared.iter().enumerate().try_for_each(|(index, layout)| writeln!(f, "shared {index}: {layout:?}"))?;
        self.functions.iter().try_for_each(|function| function.fmt(f))
    }
}
