//! Turns the host's return addresses into functions and lines.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use addr2line::Loader;
use formats::bundle::demangle;
use formats::check_log::Caller;

use super::report::HostFrame;

const MOST_FRAMES: usize = 8;

#[derive(Default)]
pub struct Symbols(HashMap<Vec<u8>, Option<Loader>>);

impl Symbols {
    /// From the program's own call up to `main`.
    pub fn describe(&mut self, stack: &[Caller]) -> Vec<HostFrame> {
        let is_wrapper =
            |frame: &HostFrame| ["/include/hip/", "/include/cuda/"].iter().any(|it| frame.file.contains(it));
        let mut frames = Vec::new();
        for frame in stack.iter().flat_map(|caller| self.frames(caller)).skip_while(is_wrapper).take(MOST_FRAMES) {
            if frames.push_mut(frame).function.as_deref() == Some("main") {
                break;
            }
        }
        frames
    }

    /// The inlined ones come first.
    fn frames(&mut self, &Caller { ref file, address }: &Caller) -> Vec<HostFrame> {
        let path = Path::new(OsStr::from_bytes(file));
        let loader = self.0.entry(file.clone()).or_insert_with(|| Loader::new(path).ok()).as_ref();
        let symbol = loader.and_then(|it| it.find_symbol(address)).map(demangle);
        let mut found = loader.and_then(|it| it.find_frames(address).ok());
        let located = std::iter::from_fn(|| found.as_mut()?.next().ok()?).filter_map(|frame| {
            let function = frame.function.and_then(|name| Some(demangle(&name.raw_name().ok()?)));
            let location = frame.location?;
            Some(HostFrame { function, file: location.file?.into(), line: location.line })
        });
        let mut frames = Vec::from_iter(located);
        match frames.last_mut() {
            // Tables of lines name only the functions that hold inlined ones.
            Some(outermost) => outermost.function = symbol.or(outermost.function.take()),
            None => frames.push(HostFrame {
                function: symbol,
                file: format!("{}+{address:#x}", path.display()),
                line: None,
            }),
        }
        frames
    }
}
