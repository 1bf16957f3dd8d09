//! The shared libraries that came with the drivers, and the tables through which they call and are called.

use std::collections::BTreeSet;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use libc::{Elf64_Phdr, Elf64_Rela, Elf64_Sym, dl_phdr_info};
use parking_lot::Mutex;

const PAGE: usize = 4096;

// Tags in ELF's dynamic section.
const PLT_RELOCATIONS_SIZE: usize = 2;
const STRINGS: usize = 5;
const SYMBOLS: usize = 6;
const RELOCATIONS: usize = 7;
const RELOCATIONS_SIZE: usize = 8;
const PLT_RELOCATIONS: usize = 23;
const DESTRUCTORS: usize = 26;
const DESTRUCTORS_SIZE: usize = 28;
const RELATIVE_RELOCATIONS: usize = 0x6fff_fff9;

// The relocations that fill in an imported function's address.
const GLOB_DAT: u32 = 6;
const JUMP_SLOT: u32 = 7;

/// By base address.
static OF_DRIVERS: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

/// A loaded library. The loader keeps it so while it is borrowed.
pub struct Library<'a>(&'a dl_phdr_info);

/// Takes the libraries that appear during `load` for drivers'.
pub fn note_loaded_by<T>(load: impl FnOnce() -> T) -> T {
    let mut before = BTreeSet::new();
    for_each(&mut |library| _ = before.insert(library.base()));
    let (loaded, mut new) = (load(), Vec::new());
    // A program may have loaded a driver's LLVM first.
    for_each(&mut |it| new.extend((!before.contains(&it.base()) || it.is_named("libLLVM")).then(|| it.base())));
    OF_DRIVERS.lock().extend(new);
    loaded
}

pub fn for_each_of_drivers(mut visit: impl FnMut(&Library)) {
    let bases = OF_DRIVERS.lock().clone();
    for_each(&mut |library| {
        if bases.contains(&library.base()) {
            visit(library);
        }
    });
}

pub fn for_each(mut visit: &mut dyn FnMut(&Library)) {
    unsafe extern "C" fn step(info: *mut dl_phdr_info, _size: usize, visit: *mut c_void) -> c_int {
        // SAFETY: the loader passes a library's description, and the pointer from below.
        unsafe { (*visit.cast::<&mut dyn FnMut(&Library)>())(&Library(&*info)) };
        0
    }
    // SAFETY: `visit` outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(step), (&raw mut visit).cast()) };
}

impl Library<'_> {
    /// Whether the name of its file starts so.
    pub fn is_named(&self, start: &str) -> bool {
        // SAFETY: the loader gives every library a path, which is empty for the program.
        let path = unsafe { CStr::from_ptr(self.0.dlpi_name) }.to_bytes();
        path.rsplit(|&byte| byte == b'/').next().is_some_and(|name| name.starts_with(start.as_bytes()))
    }

    pub fn contains(&self, address: usize) -> bool {
        self.segments(libc::PT_LOAD).any(|segment| segment.contains(&address))
    }

    /// Sends its calls of other libraries' functions to replacements. The rest of the process keeps the originals.
    ///
    /// # Safety
    /// Each replacement can be called as the function of that name.
    pub unsafe fn redirect(&self, replacements: &[(&CStr, *const ())]) {
        let (Some(symbols), Some(strings)) = (self.address(SYMBOLS), self.address(STRINGS)) else { return };
        // Relative relocations come first, and are nearly all.
        let relative = self.entry(RELATIVE_RELOCATIONS).unwrap_or(0);
        let relocations = self.table::<Elf64_Rela>(RELOCATIONS, RELOCATIONS_SIZE).iter().skip(relative);
        let relocations = relocations.chain(self.table(PLT_RELOCATIONS, PLT_RELOCATIONS_SIZE));
        for import in relocations.filter(|it| matches!(it.r_info as u32, GLOB_DAT | JUMP_SLOT)) {
            // SAFETY: the loader has followed the same indices.
            let name = unsafe {
                let symbol = &*(symbols as *const Elf64_Sym).add((import.r_info >> 32) as usize);
                CStr::from_ptr((strings + symbol.st_name as usize) as *const c_char)
            };
            if let Some(&(_, replacement)) = replacements.iter().find(|(wanted, _)| *wanted == name) {
                // SAFETY: the word holds that function's address, and the caller vouches for the new one.
                unsafe { self.overwrite(self.base() + import.r_offset as usize, replacement) };
            }
        }
    }

    /// Keeps the loader from running its destructors.
    pub fn forget_destructors(&self) {
        extern "C" fn nothing() {}
        for destructor in self.table::<AtomicUsize>(DESTRUCTORS, DESTRUCTORS_SIZE) {
            // SAFETY: the word holds the address of such a function.
            unsafe { self.overwrite(destructor.as_ptr() as usize, nothing as *const ()) };
        }
    }

    /// Makes each call of its code fault.
    pub fn forbid_calls(&self) {
        for code in self.segments_with(|header| header.p_type == libc::PT_LOAD && header.p_flags & libc::PF_X != 0) {
            let start = code.start / PAGE * PAGE;
            // SAFETY: the pages stay mapped and readable.
            unsafe { libc::mprotect(start as *mut c_void, code.end - start, libc::PROT_READ) };
        }
    }

    /// # Safety
    /// The loader has relocated a word at `address`, which may hold `function` instead.
    unsafe fn overwrite(&self, address: usize, function: *const ()) {
        let page = address / PAGE * PAGE;
        let is_sealed = self.segments(libc::PT_GNU_RELRO).any(|it| it.start < page + PAGE && page + PAGE <= it.end);
        // SAFETY: the page holds data, and stays readable throughout.
        unsafe {
            let protect = |access| !is_sealed || libc::mprotect(page as *mut c_void, PAGE, access) == 0;
            if protect(libc::PROT_READ | libc::PROT_WRITE) {
                AtomicUsize::from_ptr(address as *mut usize).store(function as usize, Relaxed);
                protect(libc::PROT_READ);
            }
        }
    }

    fn base(&self) -> usize {
        self.0.dlpi_addr as usize
    }

    fn segments(&self, kind: u32) -> impl Iterator<Item = Range<usize>> {
        self.segments_with(move |header| header.p_type == kind)
    }

    fn segments_with(&self, is_wanted: impl Fn(&Elf64_Phdr) -> bool) -> impl Iterator<Item = Range<usize>> {
        // SAFETY: the loader gives the headers with their count.
        let headers: &[Elf64_Phdr] = unsafe { std::slice::from_raw_parts(self.0.dlpi_phdr, self.0.dlpi_phnum.into()) };
        headers.iter().filter(move |header| is_wanted(header)).map(|header| {
            let start = self.base() + header.p_vaddr as usize;
            start..start + header.p_memsz as usize
        })
    }

    fn entry(&self, tag: usize) -> Option<usize> {
        let section = self.segments(libc::PT_DYNAMIC).next()?;
        // SAFETY: the dynamic section is loaded, and consists of tags with values.
        let entries = unsafe { std::slice::from_raw_parts(section.start as *const [usize; 2], section.len() / 16) };
        entries.iter().take_while(|entry| entry[0] != 0).find(|entry| entry[0] == tag).map(|entry| entry[1])
    }

    /// The loader has added the base to some entries, and not to others.
    fn address(&self, tag: usize) -> Option<usize> {
        self.entry(tag).map(|value| if self.contains(value) { value } else { self.base() + value })
    }

    /// `T` is the type that ELF gives to the table's items.
    fn table<T>(&self, start: usize, size: usize) -> &[T] {
        let Some((start, size)) = self.address(start).zip(self.entry(size)) else { return &[] };
        // SAFETY: the table is loaded with the library.
        unsafe { std::slice::from_raw_parts(start as *const T, size / size_of::<T>()) }
    }
}
