//! Settles which `long double` device code gets: see spirv-lower's long_double.rs.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{Pass, Unit};
use crate::{diagnostics, session};

impl Unit<'_> {
    /// The device pass, as `finish` completes it, has written `output`. Gives the final contents.
    pub(super) fn settle_long_double(
        &self,
        output: &Path,
        finish: impl Fn(&mut Command) -> &mut Command,
    ) -> Result<Vec<u8>> {
        let code = session::read(output)?;
        if !spirv_lower::needs_narrow_long_double(&code, self.session.options.relocatable)? {
            return Ok(code);
        }
        self.has_narrow_long_double.get_or_init(|| ());
        let finished = self.run_pass(Pass::Device, finish);
        // Its warnings are those of the first time.
        finished.result.inspect_err(|_| diagnostics::show(&finished.messages))?;
        session::read(output)
    }
}
