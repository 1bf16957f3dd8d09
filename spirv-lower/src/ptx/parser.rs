//! The syntax of PTX inside a function.

use super::{Result, lexer};

/// How deep a constant expression may nest.
const MAX_DEPTH: u32 = 64;
/// By rising precedence.
const OPERATORS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/"]];

pub enum Statement<'t> {
    Open,
    Close,
    Label(&'t str),
    /// `.reg .b32 a, r<4>;`: the type, and each name with how many numbered registers it stands for.
    Registers(&'t str, Vec<(&'t str, Option<u64>)>),
    Instruction(Instruction<'t>),
}

pub struct Instruction<'t> {
    pub guard: Option<Operand<'t>>,
    pub opcode: &'t str,
    /// With the types, and without the dots.
    pub modifiers: Vec<&'t str>,
    pub operands: Vec<Operand<'t>>,
}

#[derive(Clone)]
pub enum Operand<'t> {
    /// Of a register, with any suffix, or of a label. `_` takes a result that is not wanted.
    Name(&'t str),
    /// `!p`
    Not(&'t str),
    Number(Number),
    /// `[base + offset]`
    Address(Box<[Operand<'t>; 2]>),
    /// `{a, b}`
    Vector(Vec<Operand<'t>>),
    /// `d|p`
    Pair(&'t str, &'t str),
}

#[derive(Clone, Copy)]
pub enum Number {
    Integer(i64),
    /// The bits, as in `0f3F800000`.
    Single(u32),
    Double(f64),
}

impl Instruction<'_> {
    pub fn name(&self) -> String {
        [&[self.opcode], &self.modifiers[..]].concat().join(".")
    }
}

pub fn parse(text: &str) -> Result<Vec<Statement<'_>>> {
    let tokens = lexer::tokens(text)?;
    let (mut parser, mut statements) = (Parser { tokens: &tokens }, Vec::new());
    while !parser.tokens.is_empty() {
        statements.extend(parser.statement()?);
    }
    Ok(statements)
}

struct Parser<'p, 't> {
    tokens: &'p [&'t str],
}

fn is_name(token: &str) -> bool {
    token.starts_with(|it: char| it.is_ascii_alphabetic() || "_$%".contains(it)) && token != "WARP_SZ"
}

impl<'t> Parser<'_, 't> {
    fn take(&mut self, wanted: impl Fn(&str) -> bool) -> Option<&'t str> {
        let (&first, rest) = self.tokens.split_first().filter(|(first, _)| wanted(first))?;
        self.tokens = rest;
        Some(first)
    }

    fn accept(&mut self, token: &str) -> bool {
        self.take(|it| it == token).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.tokens.first() {
            Some(token) => format!("expected {what} before '{token}' in inline PTX"),
            None => format!("expected {what} at the end of inline PTX"),
        }
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.accept(token) { Ok(()) } else { Err(self.expected(&format!("'{token}'"))) }
    }

    fn name(&mut self) -> Result<&'t str> {
        self.take(is_name).ok_or_else(|| self.expected("a name"))
    }

    /// Items with commas between them, up to and with `end`.
    fn list<T>(&mut self, end: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.accept(",") {
            items.push(item(self)?);
        }
        self.expect(end).map(|()| items)
    }

    /// Spaces may stand before the dots.
    fn modifiers(&mut self) -> Vec<&'t str> {
        std::iter::from_fn(|| self.take(|it| it.starts_with('.'))).flat_map(|it| it.split('.').skip(1)).collect()
    }

    fn statement(&mut self) -> Result<Option<Statement<'t>>> {
        let tokens = self.tokens;
        Ok(Some(match *tokens {
            _ if self.accept(";") => return Ok(None),
            _ if self.accept("{") => Statement::Open,
            _ if self.accept("}") => Statement::Close,
            [label, ":", ..] if is_name(label) => {
                self.tokens = &self.tokens[2..];
                Statement::Label(label)
            }
            [first, ..] if first.starts_with('.') => match self.modifiers()[..] {
                ["reg", ty] => Statement::Registers(ty, self.list(";", Self::declared_name)?),
                ["pragma"] => {
                    self.list(";", |it| {
                        it.take(|token| token.starts_with('"')).ok_or_else(|| it.expected("a string"))
                    })?;
                    return Ok(None);
                }
                ref words => return Err(format!("the PTX directive '.{}' is not supported", words.join(" ."))),
            },
            _ => Statement::Instruction(self.instruction()?),
        }))
    }

    fn declared_name(&mut self) -> Result<(&'t str, Option<u64>)> {
        let name = self.name()?;
        if !self.accept("<") {
            return Ok((name, None));
        }
        let count = self.integer(0, 0)?;
        self.expect(">").map(|()| (name, Some(count as u64)))
    }

    fn instruction(&mut self) -> Result<Instruction<'t>> {
        let guard = self.accept("@").then(|| self.scalar()).transpose()?;
        let mut words = self.take(is_name).ok_or_else(|| self.expected("an instruction"))?.split('.');
        let (opcode, modifiers) = (words.next().unwrap_or_default(), words.chain(self.modifiers()).collect());
        let mut instruction = Instruction { guard, opcode, modifiers, operands: Vec::new() };
        if !self.accept(";") {
            let operands = self.list(";", Self::operand);
            instruction.operands = operands.map_err(|fault| format!("{fault}, in '{}'", instruction.name()))?;
        }
        Ok(instruction)
    }

    fn operand(&mut self) -> Result<Operand<'t>> {
        if self.accept("{") {
            return self.list("}", Self::scalar).map(Operand::Vector);
        }
        if self.accept("[") {
            let base = self.scalar()?;
            let has_offset = self.accept("+") || self.tokens.first() == Some(&"-");
            let offset = if has_offset { self.scalar()? } else { Operand::Number(Number::Integer(0)) };
            return self.expect("]").map(|()| Operand::Address(Box::new([base, offset])));
        }
        match self.scalar()? {
            Operand::Name(first) if self.accept("|") => Ok(Operand::Pair(first, self.name()?)),
            other => Ok(other),
        }
    }

    fn scalar(&mut self) -> Result<Operand<'t>> {
        match *self.tokens {
            [name, ..] if is_name(name) => self.name().map(Operand::Name),
            ["!", name, ..] if is_name(name) => self.expect("!").and_then(|()| self.name()).map(Operand::Not),
            _ => self.float().map_or_else(|| self.integer(0, 0).map(Number::Integer), Ok).map(Operand::Number),
        }
    }

    fn float(&mut self) -> Option<Number> {
        let is_negative = self.tokens.first() == Some(&"-");
        let (token, rest) = self.tokens[is_negative.into()..].split_first()?;
        let number = match token.to_ascii_lowercase().split_at_checked(2) {
            Some(("0f", bits)) if bits.len() == 8 => {
                Number::Single(u32::from_str_radix(bits, 16).ok()? ^ u32::from(is_negative) << 31)
            }
            Some(("0d", bits)) if bits.len() == 16 => {
                Number::Double(f64::from_bits(u64::from_str_radix(bits, 16).ok()? ^ u64::from(is_negative) << 63))
            }
            _ if token.contains(['.', 'e', 'E']) => {
                Number::Double(token.parse::<f64>().ok()? * if is_negative { -1.0 } else { 1.0 })
            }
            _ => return None,
        };
        self.tokens = rest;
        Some(number)
    }

    /// A constant expression whose operators have at least this precedence.
    fn integer(&mut self, precedence: usize, depth: u32) -> Result<i64> {
        let Some(operators) = OPERATORS.get(precedence) else { return self.factor(depth) };
        let mut x = self.integer(precedence + 1, depth)?;
        while let Some(operator) = self.take(|it| operators.contains(&it)) {
            let y = self.integer(precedence + 1, depth)?;
            x = match operator {
                "|" => x | y,
                "^" => x ^ y,
                "&" => x & y,
                "<<" => x.unbounded_shl(y as u32),
                ">>" => x.unbounded_shr(y as u32),
                "+" => x.wrapping_add(y),
                "-" => x.wrapping_sub(y),
                "*" => x.wrapping_mul(y),
                _ => x.checked_div(y).ok_or("a constant in inline PTX is divided by zero")?,
            };
        }
        Ok(x)
    }

    fn factor(&mut self, depth: u32) -> Result<i64> {
        if depth > MAX_DEPTH {
            return Err("a constant in inline PTX is nested too deeply".into());
        }
        match self.take(|it| ["-", "+", "~", "!", "(", "WARP_SZ"].contains(&it)) {
            Some("-") => self.factor(depth + 1).map(i64::wrapping_neg),
            Some("+") => self.factor(depth + 1),
            Some("~") => self.factor(depth + 1).map(|it| !it),
            Some("!") => self.factor(depth + 1).map(|it| (it == 0).into()),
            Some("(") => self.integer(0, depth + 1).and_then(|it| self.expect(")").map(|()| it)),
            Some(_) => Ok(32),
            None => self.take(|it| literal(it).is_some()).and_then(literal).ok_or_else(|| self.expected("an operand")),
        }
    }
}

fn literal(token: &str) -> Option<i64> {
    let token = token.strip_suffix('U').unwrap_or(token);
    let (digits, radix) = match token.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (digits, 16),
        Some(("0b" | "0B", digits)) => (digits, 2),
        _ => (token, if token.starts_with('0') { 8 } else { 10 }),
    };
    u64::from_str_radix(digits, radix).ok().map(|it| it as i64)
}
