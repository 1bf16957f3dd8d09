//! Two ways to bring threads that have diverged to the same barriers. Both cut the code into pieces, give each thread a
//! variable that names its next piece, and let all threads pass all pieces, each running only its own.

pub mod labels;
pub mod lockstep;
mod pieces;
mod slots;
pub mod state_machine;
pub mod tails;
