//! Comparisons and selections.

use crate::ptx::code::Value;
use crate::ptx::operands::{exactly, miscounted};
use crate::ptx::parser::Operand;
use crate::ptx::translator::Translator;
use crate::ptx::types::{Kind, Modifiers, Type, unsupported};
use crate::ptx::{Result, Ty};

/// LLVM's instruction for one of PTX's comparisons.
fn comparison(name: &str, ty: Type) -> Option<String> {
    let is_ordering = |name| ["lt", "le", "gt", "ge"].contains(&name);
    let is_relation = |name| is_ordering(name) || name == "eq" || name == "ne";
    Some(match (name, ty.is_float()) {
        ("eq" | "ne", false) => format!("icmp {name}"),
        (_, false) if is_ordering(name) => format!("icmp {}{name}", if ty.is_signed() { "s" } else { "u" }),
        ("lo", false) => "icmp ult".into(),
        ("ls", false) => "icmp ule".into(),
        ("hi", false) => "icmp ugt".into(),
        ("hs", false) => "icmp uge".into(),
        ("num", true) => "fcmp ord".into(),
        ("nan", true) => "fcmp uno".into(),
        (_, true) if is_relation(name) => format!("fcmp o{name}"),
        (_, true) => format!("fcmp u{}", name.strip_suffix('u').filter(|&it| is_relation(it))?),
        _ => return None,
    })
}

/// What `set` gives for true, in one of `lanes` lanes.
fn truth(ty: Type, lanes: u32) -> Value {
    match (ty.kind, ty.bits) {
        (Kind::Float | Kind::BFloat, _) => ty.lane().constant("1.0"),
        (_, bits) => Ty::Int(bits.div_ceil(lanes)).constant(-1),
    }
}

impl Translator<'_, '_> {
    /// `set` and `setp`.
    pub(super) fn compare(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let result = (opcode == "set").then(|| modifiers.take_type()).transpose()?;
        let ty = modifiers.take_type()?;
        let op = modifiers.take_if(|word| comparison(word, ty)).ok_or_else(unsupported)?;
        let (logic, flush) = (modifiers.take_any(&["and", "or", "xor"]), modifiers.take_any(&["ftz"]));
        if operands.len() != 3 + usize::from(logic.is_some()) {
            return Err(miscounted(3 + usize::from(logic.is_some()), operands.len()));
        }
        let (x, y) = (self.read(&operands[1], ty.whole())?, self.read(&operands[2], ty.whole())?);
        let mut answers = Vec::new();
        for (x, y) in self.code.split(&x, ty.lane()).iter().zip(&self.code.split(&y, ty.lane())) {
            let (x, y) = (self.adjust(flush, ty, x)?, self.adjust(flush, ty, y)?);
            answers.push(self.code.compare(&op, &x, &y));
        }
        // The second predicate of a scalar comparison is the opposite.
        if let (None, [only]) = (result, &answers[..]) {
            answers.push(self.code.binary("xor", only, &Ty::BOOL.constant(true)));
        }
        if let Some(logic) = logic {
            let other = self.read(&operands[3], Ty::BOOL)?;
            answers = answers.iter().map(|answer| self.code.binary(logic, answer, &other)).collect();
        }
        match (result, &operands[0]) {
            (Some(result), target) => {
                let yes = truth(result, ty.lanes);
                let no = yes.ty.constant("zeroinitializer");
                let lanes = Vec::from_iter(answers.iter().map(|answer| self.code.select(answer, &yes, &no)));
                let value = self.code.concatenate(&lanes);
                self.write(target, &value)
            }
            (None, &Operand::Pair(first, second)) => {
                self.write(&Operand::Name(first), &answers[0])?;
                self.write(&Operand::Name(second), &answers[1])
            }
            (None, target) => self.write(target, &answers[0]),
        }
    }

    /// `selp`, and `slct`, which asks whether a number is at least zero.
    pub(super) fn choose(&mut self, opcode: &str, modifiers: &mut Modifiers, operands: &[Operand]) -> Result<()> {
        let (ty, [target, x, y, chooser]) = (modifiers.take_type()?.whole(), exactly(operands)?);
        let condition = if opcode == "selp" {
            self.read(chooser, Ty::BOOL)?
        } else {
            let ty = modifiers.take_any(&["s32", "f32"]).and_then(Type::from_name).ok_or_else(unsupported)?;
            let number = self.read(chooser, ty.whole())?;
            let number = self.adjust(modifiers.take_any(&["ftz"]), ty, &number)?;
            let op = comparison("ge", ty).expect("every type has it");
            self.code.compare(&op, &number, &number.ty.constant("zeroinitializer"))
        };
        let (x, y) = (self.read(x, ty)?, self.read(y, ty)?);
        let chosen = self.code.select(&condition, &x, &y);
        self.write(target, &chosen)
    }
}
