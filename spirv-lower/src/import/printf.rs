//! Calls of printf, which leave the records of device-library/report.h.
//!
//! Drivers inline every call, and the library's general routine takes them a large part of a second each time. So where
//! the format is a constant, it is read here, and the record is written by plain stores.

use kernel_ir::{Binary, Builder, Cast, Compare, Layout, Type, Value};
use smallvec::smallvec;

use super::function::Translator;
use super::parts::Parts;
use super::{Result, float};
use crate::format::{KnownFormat, Precision};
use crate::prepare::library;
use crate::{llvm, scalar};

impl<'m> Translator<'_, 'm> {
    pub fn printf(&mut self, call: llvm::Value<'m>) -> Result<Parts> {
        let values = self.flatten(call.arguments().skip(1))?;
        let values: Vec<Value> = values.iter().map(|&value| widened(&mut self.b, value)).collect();
        if let Some(format) = KnownFormat::of(call) {
            self.write_record(call, &format, &values);
            // Nothing uses it.
            return Ok(smallvec![self.b.constant(Type::I32, 0)]);
        }
        let format = self.scalar(call.operand(0))?;
        let slots = self.allocate(Layout::new(8 * values.len() as u32, 8));
        values.iter().enumerate().for_each(|(index, &value)| scalar::store_slot(&mut self.b, slots, index, value));
        let count = self.b.constant(Type::I32, values.len() as u64);
        let hook = if call.users().is_empty() { library::PRINTF } else { library::MEASURING_PRINTF };
        Ok(self.call_hook(call, hook, &[format, slots, count]))
    }

    fn write_record(&mut self, call: llvm::Value<'m>, format: &KnownFormat, values: &[Value]) {
        let mut end = self.b.constant(Type::I64, (8 * (2 + values.len()) + format.text.len()) as u64);
        let mut texts = Vec::new();
        for &(index, precision) in &format.strings {
            let limit = match precision {
                Precision::Given(limit) => self.b.constant(Type::I32, limit.into()),
                Precision::Argument(index) => self.b.resize(values[index], Type::I32),
            };
            let size = self.call_hook(call, library::TEXT_SIZE, &[values[index], limit])[0];
            texts.push((end, values[index], size));
            end = self.b.binary(Binary::Add, end, size);
        }
        let record = self.call_hook(call, library::RESERVE, &[end])[0];
        let (write, done) = (self.b.function.add_block(), self.b.function.add_block());
        let address = self.b.cast(Cast::PtrToInt, record, Type::I64);
        let fits = self.b.compare_with(Compare::Ne, address, 0);
        self.b.branch(fits, write, done);

        self.b.block = write;
        let mut words = vec![self.b.constant(Type::I64, values.len() as u64)];
        words.extend(values);
        for bytes in format.text.chunks(8) {
            words.push(self.b.constant(Type::I64, bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))));
        }
        words.iter().enumerate().for_each(|(index, &word)| scalar::store_slot(&mut self.b, record, 1 + index, word));
        for (start, text, size) in texts {
            let target = self.b.offset(record, start, 1);
            self.call_hook(call, library::COPY_TEXT, &[target, text, size]);
        }
        self.b.jump(done, &[]);
        self.b.block = done;
    }
}

/// C has already promoted the variable arguments to ints, doubles and pointers.
fn widened(b: &mut Builder, value: Value) -> Value {
    match b.ty(value) {
        Type::Ptr(_) => value,
        Type::F16 | Type::F32 | Type::F64 => float::bits_as_double(b, value),
        _ => b.resize_signed(value, Type::I64),
    }
}
