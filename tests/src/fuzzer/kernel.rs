//! A generated kernel as a tree of text, which can be printed and pruned.

use std::fmt::Write;

use crate::fuzzer::{flow, grid, idioms, scalar};

/// A statement. Every variable is declared at the top of its function, so any statement can go.
#[derive(Clone, Default)]
pub struct Statement {
    pub head: String,
    /// In braces after the head, unless there are none.
    pub children: Vec<Statement>,
    pub is_block: bool,
}

pub fn line(head: String) -> Statement {
    Statement { head, ..Statement::default() }
}

#[derive(Clone)]
pub struct Kernel {
    pub seed: u64,
    pub functions: Vec<Function>,
    /// An expression that runs it on the host and on the device, and is true if they agree.
    pub check: String,
}

#[derive(Clone)]
pub struct Function {
    pub signature: String,
    pub opening: String,
    pub body: Vec<Statement>,
    pub ending: String,
}

impl Kernel {
    pub fn generate(seed: u64) -> Self {
        match seed % 12 {
            2 | 4 | 5 | 8 | 10 | 11 => grid::generate(seed),
            3 | 9 => flow::generate(seed),
            7 => idioms::generate(seed),
            _ => scalar::generate(seed),
        }
    }

    /// This kernel without the statement that has this number in preorder; `None` if there are not that many.
    pub fn without(&self, mut number: usize) -> Option<Self> {
        let mut pruned = self.clone();
        pruned.functions.iter_mut().any(|function| remove(&mut function.body, &mut number)).then_some(pruned)
    }

    fn print(&self, text: &mut String) -> std::fmt::Result {
        self.functions.iter().try_for_each(|function| writeln!(text, "{};", function.signature))?;
        for function in &self.functions {
            write!(text, "{} {{\n{}", function.signature, function.opening)?;
            print_statements(text, &function.body, 1)?;
            writeln!(text, "{}}}", function.ending)?;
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
    let mut text = [scalar::PRELUDE, grid::PRELUDE, flow::PRELUDE, idioms::PRELUDE].concat();
    kernels.iter().for_each(|kernel| kernel.print(&mut text).expect("a string takes any text"));
    let checks: Vec<&str> = kernels.iter().map(|kernel| kernel.check.as_str()).collect();
    text + &format!(
        "int main() {{\n  bool all = {};\n  puts(all ? \"PASS\" : \"FAIL\");\n  return !all;\n}}\n",
        checks.join(" & ")
    )
}
