//! NVTX's ranges and marks, for the profile. NVTX is a library of headers, in which each function calls through a
//! table. It asks the library that `hipspv profile` names to fill that table in.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{c_char, c_void};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use formats::profile_log::Activity;
use parking_lot::Mutex;

use super::In;
use crate::profile;

/// The start of `nvtxEventAttributes_t`.
#[repr(C)]
struct Attributes {
    _colour_and_payload: [u64; 4],
    message_kind: i32,
    message: *const c_void,
}

/// The handle of a domain, or of a registered string, is the address of its text. Null is the default domain.
type Text = Option<&'static String>;

struct Open {
    start: u64,
    name: String,
}

thread_local!(static STACKS: RefCell<BTreeMap<Text, Vec<Open>>> = RefCell::default());
static STARTED: Mutex<BTreeMap<u64, Open>> = Mutex::new(BTreeMap::new());

/// The three ways to name a range.
trait Message {
    fn read(&self) -> String;
}

impl Message for In<c_char> {
    fn read(&self) -> String {
        self.text().unwrap_or_default().to_string_lossy().into()
    }
}

/// Wide characters.
impl Message for In<u32> {
    fn read(&self) -> String {
        let codes = (0..).map_while(|index| self.slice(index + 1).ok().map(|codes| codes[index]));
        codes
            .take_while(|&code| code != 0)
            .map(|it| char::from_u32(it).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    }
}

impl Message for In<Attributes> {
    fn read(&self) -> String {
        let Ok(&Attributes { message_kind, message, .. }) = self.get() else { return String::new() };
        // SAFETY: the kind says what the program has put there.
        unsafe {
            match message_kind {
                1 => In::<c_char>::from_raw(message.cast()).read(),
                2 => In::<u32>::from_raw(message.cast()).read(),
                3 => message.cast::<String>().as_ref().cloned().unwrap_or_default(),
                _ => String::new(),
            }
        }
    }
}

fn open(domain: Text, message: &impl Message) -> Open {
    let name = domain.map(|domain| format!("{domain}: ")).unwrap_or_default() + &message.read();
    Open { start: profile::now(), name }
}

fn close(range: Option<Open>, activity: fn(String) -> Activity) {
    if let Some((profiler, Open { start, name })) = profile::active().zip(range) {
        profiler.on_this_thread(start, activity(name));
    }
}

extern "C" fn intern<M: Message>(message: M) -> Text {
    static TEXTS: Mutex<BTreeSet<&'static String>> = Mutex::new(BTreeSet::new());
    let (mut texts, text) = (TEXTS.lock(), message.read());
    let text = texts.get(&text).copied().unwrap_or_else(|| Box::leak(Box::new(text)));
    texts.insert(text);
    Some(text)
}

extern "C" fn register<M: Message>(_domain: Text, message: M) -> Text {
    intern(message)
}

extern "C" fn mark_in<M: Message>(domain: Text, message: M) {
    close(Some(open(domain, &message)), Activity::Mark);
}

extern "C" fn start_in<M: Message>(domain: Text, message: M) -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let id = NEXT.fetch_add(1, Relaxed);
    STARTED.lock().insert(id, open(domain, &message));
    id
}

extern "C" fn end_in(_domain: Text, id: u64) {
    let range = STARTED.lock().remove(&id);
    close(range, |name| Activity::Range { name, is_nested: false });
}

/// Gives a depth, or -1 in a thread that is ending.
fn with_stack(domain: Text, action: impl FnOnce(&mut Vec<Open>) -> i32) -> i32 {
    STACKS.try_with(|stacks| action(stacks.borrow_mut().entry(domain).or_default())).unwrap_or(-1)
}

extern "C" fn push_in<M: Message>(domain: Text, message: M) -> i32 {
    with_stack(domain, |stack| {
        stack.push(open(domain, &message));
        stack.len() as i32 - 1
    })
}

extern "C" fn pop_in(domain: Text) -> i32 {
    with_stack(domain, |stack| {
        let depth = stack.len() as i32 - 1;
        close(stack.pop(), |name| Activity::Range { name, is_nested: true });
        depth
    })
}

extern "C" fn mark<M: Message>(message: M) {
    mark_in(None, message);
}

extern "C" fn start<M: Message>(message: M) -> u64 {
    start_in(None, message)
}

extern "C" fn end(id: u64) {
    end_in(None, id);
}

extern "C" fn push<M: Message>(message: M) -> i32 {
    push_in(None, message)
}

extern "C" fn pop() -> i32 {
    pop_in(None)
}

/// `NvtxExportTableCallbacks`.
#[repr(C)]
struct Callbacks {
    _size: usize,
    /// Gives the addresses of a module's function pointers, and their count.
    table_of: extern "C" fn(module: u32, table: &mut *const *mut *const (), count: &mut u32) -> i32,
}

#[unsafe(no_mangle)]
extern "C" fn InitializeInjectionNvtx2(export_table: extern "C" fn(id: u32) -> Option<&'static Callbacks>) -> i32 {
    type Narrow = In<c_char>;
    type Wide = In<u32>;
    type Full = In<Attributes>;
    macro_rules! slots {
        ($($index:literal $function:expr),*) => { &[$(($index, $function as *const ())),*] };
    }
    // By NVTX's numbers for its modules, and for the functions in each.
    #[rustfmt::skip]
    let modules: [(u32, &[(u32, *const ())]); 2] = [
        (1, slots![
            1 mark::<Full>, 2 mark::<Narrow>, 3 mark::<Wide>, 4 start::<Full>, 5 start::<Narrow>, 6 start::<Wide>, 7 end,
            8 push::<Full>, 9 push::<Narrow>, 10 push::<Wide>, 11 pop
        ]),
        (5, slots![
            1 mark_in::<Full>, 2 start_in::<Full>, 3 end_in, 4 push_in::<Full>, 5 pop_in,
            10 register::<Narrow>, 11 register::<Wide>, 12 intern::<Narrow>, 13 intern::<Wide>
        ]),
    ];
    let Some(callbacks) = export_table(1) else { return 0 };
    for (module, slots) in modules {
        let (mut table, mut count) = (std::ptr::null(), 0);
        if (callbacks.table_of)(module, &mut table, &mut count) != 0 {
            for &(index, function) in slots.iter().filter(|(index, _)| *index < count) {
                // SAFETY: NVTX has a pointer for this index, of this function's type.
                unsafe { **table.add(index as usize) = function };
            }
        }
    }
    1
}
