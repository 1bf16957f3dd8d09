//! The IR as text, for dumps and tests. `Display` prints a [`Module`](crate::Module), and `FromStr` parses one.
//!
//! ```text
//! shared 256 align 4
//! work_group 64, 1, 1
//!
//! function scale
//! b0(v0: global* noalias, v1: f32):
//!   v2: i64 = thread_index.x
//!   v3: global* = offset.4 inbounds v0, v2
//!   v4: f32 = load.4 v3 @ "scale.hip":7
//!   v5: bool = flt v4, 0.0:f32
//!   branch v5, b1, b2(v4)
//! ```
//!
//! An instruction is its result, its operation with attributes after dots, flags, operands, and its location followed
//! by those of inlined calls. A constant has its type after a colon. A comment starts with a semicolon.

mod lexer;
mod mnemonics;
mod parse;
mod print;

pub use parse::ParseError;
