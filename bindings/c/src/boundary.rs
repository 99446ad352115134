//! What every function does at the boundary: checks pointers, catches panics, and keeps the error.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};

/// How a call ended. Later releases may add errors, so compare with `OUTFLANK_STATUS_OK`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Status {
    /// The call succeeded.
    Ok = 0,
    /// A pointer is null.
    NullPointer = 1,
    /// A number is out of range, or a text cannot be read.
    BadArgument = 2,
    /// A move breaks the rules.
    IllegalMove = 3,
    /// A file cannot be read, or is not what it should be.
    BadFile = 4,
    /// The system refused the memory.
    NoMemory = 5,
    /// The engine is already searching.
    Busy = 6,
    /// A bug in Outflank. The handles can still be used and freed.
    Internal = 7,
}

impl Status {
    pub(crate) fn because(self, cause: impl Display) -> Failure {
        Failure(self, cause.to_string())
    }
}

pub struct Failure(Status, String);

pub type Result<T> = std::result::Result<T, Failure>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why the last call that failed on this thread did so, in UTF-8, or "" if none has. The text is
/// valid until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_last_error() -> *const c_char {
    LAST_ERROR.try_with(|text| text.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Result<()>) -> Status {
    let result = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Status::Internal.because(format!("a bug in Outflank: {text}")))
    });
    let Err(Failure(status, text)) = result else { return Status::Ok };
    let text = CString::new(text.replace('\0', " ")).unwrap_or_default();
    // A thread that is ending has lost its storage, and gets only the status.
    let _ = LAST_ERROR.try_with(|last| last.replace(text));
    status
}

/// Runs the body of an exported function that has a result. A failure leaves `out` as it was.
pub fn give<T>(out: Option<&mut MaybeUninit<T>>, body: impl FnOnce() -> Result<T>) -> Status {
    guard(|| {
        required(out, "out")?.write(body()?);
        Ok(())
    })
}

pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Status::NullPointer.because(format!("`{name}` is null")))
}

/// The item at an index that the caller gave.
pub fn item<T>(items: &[T], index: usize) -> Result<&T> {
    let refusal = || format!("index {index} is out of range: there are {}", items.len());
    items.get(index).ok_or_else(|| Status::BadArgument.because(refusal()))
}

/// # Safety
/// `pointer` is null, or points to a C string that outlives `'a`.
pub unsafe fn read_text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    required((!pointer.is_null()).then_some(()), name)?;
    // SAFETY: the pointer is not null, and the caller promises the rest.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|_| Status::BadArgument.because(format!("`{name}` is not UTF-8")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(guard(|| panic!("out of {}", "luck")), Status::Internal);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("a bug in Outflank: out of luck"));
    }
}
