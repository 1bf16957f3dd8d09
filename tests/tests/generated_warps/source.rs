//! Kernels as a HIP program that checks them against the model's results.

use crate::kernel::{BLOCKS, Choice, Kernel, Mask, Operation, Statement};
use crate::model;

pub fn program(kernels: &[Kernel], warp_size: u32) -> String {
    let definitions: String = kernels.iter().map(definition).collect();
    let check = |kernel: &Kernel| {
        let results = (0..BLOCKS).flat_map(|block| model::run(kernel, warp_size, block));
        let results: Vec<String> = results.map(|result| format!("{result}u")).collect();
        let ([x, y, z], seed) = (kernel.block, kernel.seed);
        format!("  failures += differs({seed}, kernel{seed}, dim3({x}, {y}, {z}), {{{}}});\n", results.join(","))
    };
    let checks: String = kernels.iter().map(check).collect();
    let (prelude, factor) = (include_str!("prelude.h"), model::SEED_FACTOR);
    format!(
        "#define BLOCKS {BLOCKS}\n#define SEED_FACTOR {factor}u\n{prelude}\n{definitions}\
         int main() {{\n  int failures = 0;\n{checks}  return failures ? 1 : pass();\n}}\n"
    )
}

fn definition(kernel: &Kernel) -> String {
    let (seed, threads, body) = (kernel.seed, kernel.threads(), statements(&kernel.body));
    format!("__global__ void kernel{seed}(unsigned *data) {{\nBEGIN({threads})\n{body}END\n}}\n\n")
}

fn statements(statements: &[Statement]) -> String {
    statements.iter().map(|it| statement(it) + "\n").collect()
}

fn number(choice: Choice) -> String {
    match choice {
        Choice::ByBlock(factor) => format!("((blockIdx.x + 1) * {factor}u >> 30)"),
        Choice::ByWarp(factor) => format!("((t / warpSize + 1) * {factor}u >> 30)"),
        Choice::ByLane(factor) => format!("((lane + 1) * {factor}u >> 30)"),
        Choice::ByData(factor) => format!("(x * {factor}u >> 30)"),
        Choice::FromRank(rank) => format!("(int(t) < {rank} ? 0u : 3u)"),
    }
}

fn statement(statement: &Statement) -> String {
    let repeat = |choice, condition, body| {
        format!("for (unsigned i = 0, n = {}; {condition}; i++) {{\nSEE(i);\n{}}}", number(choice), statements(body))
    };
    match *statement {
        Statement::Stir(factor) => format!("STIR({factor}u);"),
        Statement::If(choice, ref first, ref second) => {
            format!("if ({} < 2) {{\n{}}} else {{\n{}}}", number(choice), statements(first), statements(second))
        }
        Statement::Repeat(choice, ref body) => repeat(choice, "i < n", body),
        Statement::RepeatTogether(choice, ref body) => repeat(choice, "__syncthreads_or(i < n)", body),
        Statement::Leave("return", choice) => format!("if ({} == 0) END", number(choice)),
        Statement::Leave(keyword, choice) => format!("if ({} == 0) {keyword};", number(choice)),
        Statement::Return => "END".into(),
        Statement::Warp(mask, operation) => warp(mask, operation),
        Statement::Chain(kind, width) => format!("CHAIN(__shfl{kind}, {width})"),
        Statement::Rotate(distance) => format!("ROTATE({distance})"),
        Statement::RotateApart(choice, distance) => format!("ROTATE_APART({} < 2, {distance})", number(choice)),
        Statement::SwapApart(choice, bits) => format!("SWAP_APART({} < 2, {bits})", number(choice)),
        Statement::SwapVolatile(bits) => format!("SWAP_VOLATILE({bits})"),
        Statement::Count(choice) => format!("SEE(__syncthreads_count({} < 2));", number(choice)),
    }
}

fn warp(mask: Mask, operation: Operation) -> String {
    let lanes = match mask {
        Mask::None | Mask::Active => "__activemask()".into(),
        Mask::Full => "~0ull".into(),
        Mask::Groups(choice) => format!("__match_any_sync(__activemask(), {})", number(choice)),
    };
    let call = |name: &str, arguments: String| match mask {
        Mask::None => format!("{name}({arguments})"),
        _ => format!("{name}_sync(mask, {arguments})"),
    };
    let seen = match operation {
        // What a lane outside the group would give is not defined.
        Operation::Shuffle(kind, choice, step, width) => {
            let operand = format!("{} * {step}", number(choice));
            let value = call(&format!("__shfl{kind}"), format!("x, {operand}, {width}"));
            format!("if_member({}, source{kind}(lane, {operand}, {width}), {value})", call("__ballot", "1".into()))
        }
        Operation::Ballot(choice) => format!("digest({})", call("__ballot", format!("{} < 2", number(choice)))),
        Operation::Any(choice) => call("__any", format!("{} == 0", number(choice))),
        Operation::Match(choice) => format!("digest({})", call("__match_any", number(choice))),
        Operation::Reduce(kind) => format!("__reduce_{kind}_sync(mask, x)"),
    };
    match (mask, operation) {
        (Mask::None, operation) if !matches!(operation, Operation::Reduce(_)) => format!("SEE({seen});"),
        _ => format!("{{ unsigned long long mask = {lanes}; SEE({seen}); }}"),
    }
}
