//! A generated kernel as a tree of text, which can be printed and pruned.

use std::fmt::Write;

use fastrand::Rng;

use crate::expressions::{FLOATS, INTS};
use crate::statements::Generator;

const PRELUDE: &str = include_str!("prelude.h");

/// A statement. Every variable is declared at the top of its function, so any statement can go.
#[derive(Clone, Default)]
pub struct Statement {
    pub head: String,
    /// In braces after the head, unless there are none.
    pub children: Vec<Statement>,
    pub is_block: bool,
}

#[derive(Clone)]
pub struct Kernel {
    pub seed: u64,
    /// The first is the one that the kernel calls.
    pub functions: Vec<Function>,
}

#[derive(Clone)]
pub struct Function {
    pub attribute: &'static str,
    /// Indices into [`INTS`] and [`FLOATS`]: the types of `n0`, `n1`… and of `f0`, `f1`….
    pub ints: Vec<usize>,
    pub floats: Vec<usize>,
    pub body: Vec<Statement>,
}

impl Kernel {
    pub fn generate(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let count = [1, 1, 1, 2, 3][rng.usize(..5)];
        let recurses = rng.u8(..4) == 0;
        let functions = (0..count).map(|index| Generator::new(&mut rng, seed, index, count, recurses).function());
        Self { seed, functions: functions.collect() }
    }

    /// This kernel without the statement that has this number in preorder; `None` if there are not that many.
    pub fn without(&self, mut number: usize) -> Option<Self> {
        let mut pruned = self.clone();
        pruned.functions.iter_mut().any(|function| remove(&mut function.body, &mut number)).then_some(pruned)
    }

    fn print(&self, text: &mut String) -> std::fmt::Result {
        let signature = |index: usize| {
            let parameters = "Rows rows, Record record, unsigned *p0, u64 hash, int depth";
            format!("BOTH {}Pair body{}_{index}({parameters})", self.functions[index].attribute, self.seed)
        };
        (0..self.functions.len()).try_for_each(|index| writeln!(text, "{};", signature(index)))?;
        for (index, function) in self.functions.iter().enumerate() {
            writeln!(text, "{} {{", signature(index))?;
            function.print(text)?;
            writeln!(text, "}}")?;
        }
        Ok(())
    }
}

fn remove(statements: &mut Vec<Statement>, number: &mut usize) -> bool {
    for index in 0..statements.len() {
        let Some(rest) = number.checked_sub(1) else {
            statements.remove(index);
            return true;
        };
        *number = rest;
        if remove(&mut statements[index].children, number) {
            return true;
        }
    }
    false
}

const DECLARATIONS: &str = "  unsigned own[ROW], *p1 = rows.global, *table[2] = {p0, p0};
  FOR_ROW own[i] = hash >> i;
  Word word = {hash};
  Lanes lanes = {1, 2, unsigned(hash), unsigned(hash >> 32)};
  Record other = record;
  Pair pair = {};
  int fuel = 24, i0 = 0, i1 = 0, i2 = 0;
";

/// A pointer into the function's own array must not outlive it.
const ENDING: &str = "  mix(hash, word.whole + lanes.x + 3 * lanes.y + 5 * lanes.z + 7 * lanes.w + own[hash % ROW]);
  mix(hash, record.tag + record.bits.low + record.bits.middle + record.bits.high + record.bits.tail + other.row[1]);
  return {hash, hash & 1 ? rows.global : given};
";

impl Function {
    fn print(&self, text: &mut String) -> std::fmt::Result {
        writeln!(text, "{DECLARATIONS}  unsigned *const given = p0;")?;
        for (index, &ty) in self.ints.iter().enumerate() {
            writeln!(text, "  {} n{index} = (u128(hash) << 64 | ~hash) >> {};", INTS[ty].0, 5 * index)?;
        }
        for (index, &ty) in self.floats.iter().enumerate() {
            writeln!(text, "  {0} f{index} = tame({0}(short(hash >> {index}) / 512.f));", FLOATS[ty])?;
        }
        print_statements(text, &self.body, 1)?;
        (0..self.ints.len()).try_for_each(|index| writeln!(text, "  mix(hash, n{index});"))?;
        (0..self.floats.len()).try_for_each(|index| writeln!(text, "  mix(hash, f{index});"))?;
        text.write_str(ENDING)
    }
}

fn print_statements(text: &mut String, statements: &[Statement], depth: usize) -> std::fmt::Result {
    let indent = "  ".repeat(depth);
    for statement in statements {
        writeln!(text, "{indent}{}{}", statement.head, if statement.is_block { " {" } else { "" })?;
        print_statements(text, &statement.children, depth + 1)?;
        if statement.is_block {
            writeln!(text, "{indent}}}")?;
        }
    }
    Ok(())
}

/// A self-checking test program that holds these kernels.
pub fn program(kernels: &[Kernel]) -> String {
    let mut text = PRELUDE.to_owned();
    kernels.iter().for_each(|kernel| kernel.print(&mut text).expect("a string takes any text"));
    let checks: Vec<String> = kernels.iter().map(|it| format!("agrees<body{0}_0>({0})", it.seed)).collect();
    text + &format!(
        "int main() {{\n  bool all = {};\n  puts(all ? \"PASS\" : \"FAIL\");\n  return !all;\n}}\n",
        checks.join(" & ")
    )
}
