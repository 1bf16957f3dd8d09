//! The registers that PTX declares. One statement may declare what a later one of its function uses.

use super::Result;

/// `u64 (u32 number)` and `void (u32 number, u64)`, by which a register passes from one statement to the next. Number 0
/// is the carry flag.
pub const GET_REGISTER: &str = "__hipspv_get_register";
pub const SET_REGISTER: &str = "__hipspv_set_register";

/// In one declaration, such as `r<4>`.
const MAX_REGISTERS: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register {
    /// Unique in the module.
    pub number: u32,
    pub bits: u32,
}

struct Declaration {
    name: String,
    /// How many numbers may follow the name.
    count: Option<u64>,
    first: Register,
}

#[derive(Default)]
pub struct Scopes {
    declarations: Vec<Declaration>,
    /// For each open brace, how many declarations came before it.
    starts: Vec<usize>,
    last_number: u32,
}

impl Scopes {
    pub fn start_function(&mut self) {
        *self = Self { last_number: self.last_number, ..Self::default() };
    }

    pub(super) fn last_number(&self) -> u32 {
        self.last_number
    }

    pub(super) fn open(&mut self) {
        self.starts.push(self.declarations.len());
    }

    pub(super) fn close(&mut self) -> Result<()> {
        self.declarations.truncate(self.starts.pop().ok_or("a '}' in inline PTX closes no block")?);
        Ok(())
    }

    pub(super) fn declare(&mut self, name: &str, count: Option<u64>, bits: u32) -> Result<()> {
        let numbers = Some(count.unwrap_or(1)).filter(|it| (1..=MAX_REGISTERS).contains(it));
        let last = numbers.and_then(|it| self.last_number.checked_add(it as u32));
        let last = last.ok_or_else(|| format!("inline PTX declares too few or too many registers as '{name}'"))?;
        let first = Register { number: std::mem::replace(&mut self.last_number, last) + 1, bits };
        self.declarations.push(Declaration { name: name.into(), count, first });
        Ok(())
    }

    pub(super) fn find(&self, name: &str) -> Option<Register> {
        self.declarations.iter().rev().find_map(|declaration| {
            let index = match (name.strip_prefix(&declaration.name)?, declaration.count) {
                ("", None) => 0,
                (digits, count) => digits.parse().ok().filter(|&index| Some(index) < count)?,
            };
            Some(Register { number: declaration.first.number + index as u32, ..declaration.first })
        })
    }

    pub(super) fn holds(&self, register: Register) -> bool {
        let numbers = |it: &Declaration| it.first.number..=it.first.number + (it.count.unwrap_or(1) - 1) as u32;
        self.declarations.iter().any(|declaration| numbers(declaration).contains(&register.number))
    }
}
