//! The plug-in is C++, as clang's interface is: see plugin.cpp. This crate has cargo build it beside the runtime.
