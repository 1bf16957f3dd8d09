//! Metadata: source locations and launch bounds.

use std::iter::successors;
use std::marker::PhantomData;

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::debuginfo::*;
use inkwell::llvm_sys::prelude::LLVMMetadataRef;

use super::{Value, text_from};
use crate::error::Location;

fn present(metadata: LLVMMetadataRef) -> Option<LLVMMetadataRef> {
    (!metadata.is_null()).then_some(metadata)
}

fn file_name(scope: LLVMMetadataRef) -> Option<String> {
    let file = present(ffi!(LLVMDIScopeGetFile(scope)))?;
    // The length is a C `unsigned`: the low half of ours on a little-endian machine.
    Some(text_from(|length| ffi!(LLVMDIFileGetFilename(file, length.cast()))))
}

/// A `DILocation`. LLVM makes equal ones the same node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DebugLocation<'m>(LLVMMetadataRef, PhantomData<Value<'m>>);

impl DebugLocation<'_> {
    fn of(metadata: LLVMMetadataRef) -> Option<Self> {
        present(metadata).map(|it| Self(it, PhantomData))
    }

    pub fn inlined_at(self) -> Option<Self> {
        Self::of(ffi!(LLVMDILocationGetInlinedAt(self.0)))
    }

    pub fn source(self) -> Option<Location> {
        let file = file_name(ffi!(LLVMDILocationGetScope(self.0)))?;
        Some(Location { file, line: ffi!(LLVMDILocationGetLine(self.0)) })
    }
}

impl<'m> Value<'m> {
    /// Of an instruction.
    pub fn debug_location(self) -> Option<DebugLocation<'m>> {
        DebugLocation::of(ffi!(LLVMInstructionGetDebugLoc(self.raw)))
    }

    /// Of an instruction: its place in the source, then that of each call that it was inlined from.
    pub fn trace(self) -> Vec<Location> {
        successors(self.debug_location(), |place| place.inlined_at()).filter_map(DebugLocation::source).collect()
    }

    /// Of a function: where it is defined.
    pub fn location(self) -> Option<Location> {
        let subprogram = present(ffi!(LLVMGetSubprogram(self.raw)))?;
        Some(Location { file: file_name(subprogram)?, line: ffi!(LLVMDISubprogramGetLine(subprogram)) })
    }

    /// Of a function: the first number in the metadata of this name.
    pub fn metadata_number(self, name: &str) -> Option<u64> {
        let context = ffi!(LLVMGetTypeContext(self.ty().raw));
        let kind = ffi!(LLVMGetMDKindIDInContext(context, name.as_ptr().cast(), name.len() as u32));
        let mut count = 0;
        let entries = ffi!(LLVMGlobalCopyAllMetadata(self.raw, &mut count));
        let index = (0..count as u32).find(|&index| ffi!(LLVMValueMetadataEntriesGetKind(entries, index)) == kind);
        let node = index.map(|index| ffi!(LLVMValueMetadataEntriesGetMetadata(entries, index)));
        ffi!(LLVMDisposeValueMetadataEntries(entries));
        Value::of(ffi!(LLVMMetadataAsValue(context, node?))).operands().next()?.as_u64()
    }
}
