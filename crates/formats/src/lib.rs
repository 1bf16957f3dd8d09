//! What hipspv stores, and its compiler, runtime and tools all read.

pub mod bundle;
pub mod cache;
pub mod check_log;
pub mod log;
pub mod profile_log;
