//! Translates one `asm` statement of PTX to a function in LLVM's text form, before anything is optimised. So it folds
//! like any code, and runs on every device.
//!
//! Registers become local variables. Most instructions become calls of device-library/ptx_*.hip, and the rest,
//! whose modifiers combine too freely for that, are written out in [`instructions`].

mod code;
#[cfg(test)]
mod fuzz;
mod instructions;
mod lexer;
mod library;
mod operands;
mod parser;
mod registers;
mod template;
mod translator;
mod types;

pub use code::{Declarations, Ty};
pub use library::Library;
pub use registers::{GET_REGISTER, SET_REGISTER, Scopes};
pub use translator::translate;

/// The error is a sentence for the user.
type Result<T> = std::result::Result<T, String>;

/// An `asm` statement, as LLVM has it.
pub struct Assembly {
    pub template: String,
    pub constraints: String,
    pub results: Vec<Ty>,
    /// Each with its value, if that is a constant integer.
    pub arguments: Vec<(Ty, Option<i64>)>,
}

/// What all the statements of a module share.
pub struct Context<'a> {
    pub library: &'a Library,
    pub options: &'a crate::Options,
    pub scopes: Scopes,
    pub declarations: Declarations,
}

pub struct Translation {
    /// Of a function with the statement's arguments and results.
    pub definition: String,
    /// It may pass the carry flag to another statement.
    pub uses_carry: bool,
}
