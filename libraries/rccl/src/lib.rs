//! RCCL and NCCL. A call leaves a host function in the program's stream, which holds the stream while the rank's proxy
//! thread moves the data in chunks, through the host.
//!
//! Each module uses only those in later rows.
//!
//! | Module | Job |
//! |---|---|
//! | `api` | Checks C's arguments |
//! | `group` | Gathers a thread's calls. A lone call is a group of one. |
//! | `launch` | Puts a group's operations into their streams |
//! | `communicator` | What a handle stands for: making, splitting and ending it |
//! | `proxy` | A rank's thread, which runs operations side by side as futures |
//! | `operation` | The algorithms |
//! | `transport`, `device`, `reduce` | Messages between ranks; a device's memory; arithmetic |

mod api;
mod communicator;
mod device;
mod error;
mod group;
mod launch;
mod operation;
mod proxy;
mod reduce;
mod thread;
mod transport;

#[allow(dead_code, non_camel_case_types, non_snake_case, non_upper_case_globals)]
mod abi {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

include!(concat!(env!("OUT_DIR"), "/unsupported.rs"));
