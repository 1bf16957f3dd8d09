//! Attributes of functions and of calls.

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::*;

use super::{Kind, Ty, Value, text_from};

#[derive(Clone, Copy)]
pub enum Place {
    Function,
    Result,
    Param(usize),
}

impl Place {
    fn index(self) -> u32 {
        match self {
            Self::Function => inkwell::llvm_sys::LLVMAttributeFunctionIndex,
            Self::Result => inkwell::llvm_sys::LLVMAttributeReturnIndex,
            Self::Param(index) => index as u32 + 1,
        }
    }
}

pub enum Attribute<'a> {
    Flag(&'static str),
    /// It reads and writes only what its pointer arguments lead to.
    ArgumentMemoryOnly,
    Text(&'static str, &'a str),
    /// Of an `i32`.
    Range(std::ops::Range<u32>),
}

fn kind(name: &str) -> u32 {
    ffi!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()))
}

/// Functions and calls.
impl<'m> Value<'m> {
    fn is_function(self) -> bool {
        self.kind() == Kind::LLVMFunctionValueKind
    }

    fn attribute(self, place: Place, name: &str) -> Option<LLVMAttributeRef> {
        let get = if self.is_function() { LLVMGetEnumAttributeAtIndex } else { LLVMGetCallSiteEnumAttribute };
        Some(ffi!(get(self.raw, place.index(), kind(name)))).filter(|it| !it.is_null())
    }

    pub fn has_attribute(self, place: Place, name: &str) -> bool {
        self.attribute(place, name).is_some()
    }

    /// The type in `byref(T)` or `byval(T)`.
    pub fn type_attribute(self, place: Place, name: &str) -> Option<Ty<'m>> {
        self.attribute(place, name).map(|it| Ty::new(ffi!(LLVMGetTypeAttributeValue(it))))
    }

    pub fn align_attribute(self, place: Place) -> Option<u32> {
        self.attribute(place, "align").map(|it| ffi!(LLVMGetEnumAttributeValue(it)) as u32)
    }

    pub fn remove_attribute(self, place: Place, name: &str) {
        let remove = if self.is_function() { LLVMRemoveEnumAttributeAtIndex } else { LLVMRemoveCallSiteEnumAttribute };
        ffi!(remove(self.raw, place.index(), kind(name)));
    }

    pub fn text_attribute(self, name: &str) -> Option<String> {
        let place = Place::Function.index();
        let get = if self.is_function() { LLVMGetStringAttributeAtIndex } else { LLVMGetCallSiteStringAttribute };
        let found = ffi!(get(self.raw, place, name.as_ptr().cast(), name.len() as u32));
        // The length is a C `unsigned`: the low half of ours on a little-endian machine.
        (!found.is_null()).then(|| text_from(|length| ffi!(LLVMGetStringAttributeValue(found, length.cast()))))
    }

    /// Of a function.
    pub fn remove_text_attribute(self, name: &str) {
        ffi!(LLVMRemoveStringAttributeAtIndex(
            self.raw,
            Place::Function.index(),
            name.as_ptr().cast(),
            name.len() as u32
        ));
    }

    pub fn add_attribute(self, place: Place, attribute: Attribute) {
        let context = ffi!(LLVMGetTypeContext(self.ty().raw));
        let raw = match attribute {
            Attribute::Flag(name) => ffi!(LLVMCreateEnumAttribute(context, kind(name), 0)),
            // The lowest two bits of LLVM's `MemoryEffects` are those for arguments.
            Attribute::ArgumentMemoryOnly => ffi!(LLVMCreateEnumAttribute(context, kind("memory"), 0b11)),
            Attribute::Text(name, value) => {
                let [name, value] = [name, value].map(|it| (it.as_ptr().cast(), it.len() as u32));
                ffi!(LLVMCreateStringAttribute(context, name.0, name.1, value.0, value.1))
            }
            Attribute::Range(range) => {
                ffi!(LLVMCreateConstantRangeAttribute(
                    context,
                    kind("range"),
                    32,
                    &range.start.into(),
                    &range.end.into()
                ))
            }
        };
        let add = if self.is_function() { LLVMAddAttributeAtIndex } else { LLVMAddCallSiteAttribute };
        ffi!(add(self.raw, place.index(), raw));
    }
}
