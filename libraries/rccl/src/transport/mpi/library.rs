//! The part of Open MPI's binary interface that we use. Its handles are the addresses of objects that it exports.

use std::ffi::{CStr, CString, c_char, c_int, c_void};

use crate::error::{Error, Result};

/// That of Open MPI 3 to 5.
const FILE: &CStr = c"libmpi.so.40";

pub const ANY_SOURCE: c_int = -1;
pub const THREAD_MULTIPLE: c_int = 3;
pub const MAX_PORT_NAME: usize = 1024;
pub const STATUS_IGNORE: usize = 0;

/// A communicator, group, data type, request, error handler or info.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Handle(usize);

type DeleteAttribute = extern "C" fn(Handle, c_int, usize, usize) -> c_int;

/// Calls a function of a [`Library`], and turns its status into a `Result`.
macro_rules! mpi {
    ($library:ident.$function:ident($($argument:expr),* $(,)?)) => {
        match ($library.$function)($($argument),*) {
            0 => Ok(()),
            code => Err($crate::error::Error::system(format!("{} gave the error {code}", stringify!($function)))),
        }
    };
}
pub(super) use mpi;

macro_rules! library {
    ($($object:ident = $symbol:literal,)* ; $($function:ident($($parameter:ty),*);)*) => {
        #[allow(non_snake_case)]
        pub struct Library {
            $(pub $object: Handle,)*
            $(pub $function: unsafe extern "C" fn($($parameter),*) -> c_int,)*
        }

        impl Library {
            fn from_symbols() -> Result<Self> {
                Ok(Self {
                    $($object: Handle(symbol($symbol)?),)*
                    // SAFETY: the standard gives the function these parameters.
                    $($function: unsafe {
                        std::mem::transmute::<usize, unsafe extern "C" fn($($parameter),*) -> c_int>(
                            symbol(stringify!($function))?,
                        )
                    },)*
                })
            }
        }
    };
}

library! {
    world = "ompi_mpi_comm_world",
    own_process = "ompi_mpi_comm_self",
    no_one = "ompi_mpi_group_empty",
    byte = "ompi_mpi_byte",
    no_info = "ompi_mpi_info_null",
    errors_return = "ompi_mpi_errors_return",
    copy_no_attribute = "OMPI_C_MPI_COMM_NULL_COPY_FN",
    ;
    MPI_Initialized(*mut c_int);
    MPI_Finalized(*mut c_int);
    MPI_Init_thread(usize, usize, c_int, *mut c_int);
    MPI_Query_thread(*mut c_int);
    MPI_Finalize();
    MPI_Comm_rank(Handle, *mut c_int);
    MPI_Comm_size(Handle, *mut c_int);
    MPI_Comm_create_keyval(Handle, DeleteAttribute, *mut c_int, usize);
    MPI_Comm_set_attr(Handle, c_int, usize);
    MPI_Comm_get_errhandler(Handle, *mut Handle);
    MPI_Comm_set_errhandler(Handle, Handle);
    MPI_Errhandler_free(*mut Handle);
    MPI_Publish_name(*const c_char, Handle, *const c_char);
    MPI_Lookup_name(*const c_char, Handle, *mut u8);
    MPI_Comm_group(Handle, *mut Handle);
    MPI_Group_incl(Handle, c_int, *const c_int, *mut Handle);
    MPI_Group_free(*mut Handle);
    MPI_Comm_create(Handle, Handle, *mut Handle);
    MPI_Comm_create_group(Handle, Handle, c_int, *mut Handle);
    MPI_Isend(*const c_void, c_int, Handle, c_int, c_int, Handle, *mut Handle);
    MPI_Irecv(*mut c_void, c_int, Handle, c_int, c_int, Handle, *mut Handle);
    MPI_Recv(*mut c_void, c_int, Handle, c_int, c_int, Handle, usize);
    MPI_Iprobe(c_int, c_int, Handle, *mut c_int, usize);
    MPI_Test(*mut Handle, *mut c_int, usize);
}

impl Library {
    /// `None` if the process has not loaded it.
    pub fn find() -> Option<Result<Self>> {
        (open(libc::RTLD_NOLOAD) || symbol("MPI_Init").is_ok()).then(Self::from_symbols)
    }

    pub fn load() -> Result<Self> {
        if !open(0) {
            return Err(Error::system(format!("ranks in several processes need Open MPI, and {FILE:?} does not load")));
        }
        Self::from_symbols()
    }
}

/// Globally, as its plug-ins need.
fn open(flags: c_int) -> bool {
    // SAFETY: it is a C string, and the library stays loaded.
    !unsafe { libc::dlopen(FILE.as_ptr(), flags | libc::RTLD_NOW | libc::RTLD_GLOBAL) }.is_null()
}

/// From the whole process: a program that uses one of the objects has the copy that counts.
pub fn symbol(name: &str) -> Result<usize> {
    let text = CString::new(name).expect("a name has no null");
    // SAFETY: it is a C string.
    match unsafe { libc::dlsym(libc::RTLD_DEFAULT, text.as_ptr()) }.addr() {
        0 => Err(Error::system(format!("the program's MPI is not Open MPI: it lacks {name}"))),
        address => Ok(address),
    }
}
