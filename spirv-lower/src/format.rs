//! Reads a constant format of printf, by the rules of device-library/format.h.

use crate::llvm::{Kind, Shape, Value};

pub struct KnownFormat {
    /// With its zero.
    pub text: Vec<u8>,
    /// The variable arguments that `%s` takes, and how many bytes of each may be read.
    pub strings: Vec<(usize, Precision)>,
}

#[derive(Clone, Copy)]
pub enum Precision {
    Given(u32),
    /// The index of a variable argument.
    Argument(usize),
}

impl KnownFormat {
    /// `None` for the calls that need the general routine: those with a used result, a format that is no literal, wide
    /// strings, or arguments that do not suit the format.
    pub fn of(call: Value) -> Option<Self> {
        let variable = call.arguments().next()?.stripped();
        let is_literal =
            variable.kind() == Kind::LLVMGlobalVariableValueKind && variable.is_read_only() && variable.is_local();
        let array = (is_literal && call.users().is_empty()).then(|| variable.initialiser())??;
        let mut text = (array.kind() == Kind::LLVMConstantDataArrayValueKind).then(|| array.raw_data())?;
        text.truncate(text.iter().position(|&byte| byte == 0)? + 1);

        let shapes: Vec<Shape> = call.arguments().skip(1).map(|argument| argument.ty().shape()).collect();
        let is_scalar = |shape: &Shape| matches!(shape, Shape::Pointer(_) | Shape::Double | Shape::Int(..=64));
        let strings = find_strings(&text)?;
        let suits = |&(index, precision): &(usize, Precision)| {
            matches!(shapes.get(index), Some(Shape::Pointer(_)))
                && !matches!(precision, Precision::Argument(index) if !matches!(shapes[index], Shape::Int(_)))
        };
        let is_suitable = shapes.iter().all(is_scalar) && strings.iter().all(suits);
        is_suitable.then_some(Self { text, strings })
    }
}

fn find_strings(mut format: &[u8]) -> Option<Vec<(usize, Precision)>> {
    let (mut strings, mut taken) = (Vec::new(), 0);
    while let Some(start) = format.iter().position(|&byte| byte == b'%') {
        let rest = &format[start + 1..];
        let (modifiers, rest) = rest.split_at(rest.iter().position(|it| !b"-+ #'0123456789.*hlLjzt".contains(it))?);
        let modifiers = str::from_utf8(modifiers).ok()?;
        taken += modifiers.matches('*').count();
        if rest[0] == b's' {
            let precision = match modifiers.rsplit_once('.') {
                _ if modifiers.contains(char::is_alphabetic) => return None,
                None => Precision::Given(u32::MAX),
                Some((_, "*")) => Precision::Argument(taken - 1),
                Some((_, digits)) => Precision::Given(digits.parse().ok()?),
            };
            strings.push((taken, precision));
        }
        taken += usize::from(rest[0].is_ascii_alphabetic());
        format = &rest[1..];
    }
    Some(strings)
}
