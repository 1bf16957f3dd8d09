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
pub struct Symbols {
    loaders: HashMap<Vec<u8>, Option<Loader>>,
    known: HashMap<Caller, Vec<HostFrame>>,
}

/// Whether a source is one of HIP's or CUDA's headers, whose lines would only hide the program's.
pub fn is_ours(file: &str) -> bool {
    ["include/hip/", "include/cuda/"].iter().any(|folder| file.contains(folder))
}

impl Symbols {
    /// From the program's own call up to `main`.
    pub fn describe(&mut self, stack: &[Caller]) -> Vec<HostFrame> {
        let name = |caller: &Caller| {
            Path::new(OsStr::from_bytes(&caller.file)).file_name().map(OsStr::display).map(|it| it.to_string())
        };
        let own = stack.iter().skip_while(|caller| name(caller).is_some_and(|it| driver::libraries::is_ours(&it)));
        let frames =
            own.take_while(|caller| name(caller).is_none_or(|it| !it.starts_with("libc.so"))).flat_map(|caller| {
                self.known.entry(caller.clone()).or_insert_with(|| Self::frames(&mut self.loaders, caller)).clone()
            });
        frames.skip_while(|frame| is_ours(&frame.file)).take(MOST_FRAMES).collect()
    }

    /// The inlined ones come first.
    fn frames(
        loaders: &mut HashMap<Vec<u8>, Option<Loader>>,
        &Caller { ref file, address }: &Caller,
    ) -> Vec<HostFrame> {
        let path = Path::new(OsStr::from_bytes(file));
        let loader = loaders.entry(file.clone()).or_insert_with(|| Loader::new(path).ok()).as_ref();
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
