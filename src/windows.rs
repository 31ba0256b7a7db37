//! What a Unix shell and desktop would do for us, and Windows does not.
//!
//! A Windows program is marked as wanting a console or not. Cargo builds the first kind, and the
//! download has one of each: `chipwright.com`, which shells prefer, and `chipwright.exe`.

#![allow(unsafe_code, reason = "system calls")]

use std::{any::TypeId, ffi::OsString, io, os::windows::io::AsRawHandle, path::PathBuf, ptr};

use clap::{Arg, Command};
use windows_sys::Win32::{
    System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE,
        STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    },
    UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW},
};

/// Lets `chipwright.exe` print in the terminal that it was started from, if there is one.
pub(crate) fn join_console() {
    if is_unheard() {
        // SAFETY: it takes no pointer, and fails harmlessly.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }
}

/// Closes a console that was opened for this program alone, as by a double-click.
pub(crate) fn close_own_console() {
    let mut users = [0; 2];
    // SAFETY: the length is that of the buffer, and nothing has kept a standard handle.
    unsafe {
        if io::IsTerminal::is_terminal(&io::stderr())
            && GetConsoleProcessList(users.as_mut_ptr(), 2) == 1
        {
            FreeConsole();
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, ptr::null_mut());
            }
        }
    }
}

/// Whether standard error leads nowhere.
pub(crate) fn is_unheard() -> bool {
    io::stderr().as_raw_handle().is_null()
}

/// Shows an error in a message box, and waits until it is closed.
pub(crate) fn alert(message: &str) {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().chain([0]));
    let (message, title) = (wide(message), wide("chipwright"));
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe {
        MessageBoxW(
            ptr::null_mut(),
            message.as_ptr(),
            title.as_ptr(),
            MB_ICONERROR,
        )
    };
}

/// The program's arguments, with `*` and `?` expanded except in an option's text.
///
/// Quotes make no difference, since PowerShell adds and removes them as it sees fit, and no file's
/// name can hold either character.
pub(crate) fn arguments(program: &Command) -> Vec<OsString> {
    let typed: Vec<OsString> = std::env::args_os().collect();
    let command = typed.get(1).and_then(|name| program.find_subcommand(name));
    let text_options: Vec<&Arg> = command
        .into_iter()
        .flat_map(Command::get_arguments)
        .filter(|option| option.get_action().takes_values())
        .filter(|option| option.get_value_parser().type_id() != TypeId::of::<PathBuf>())
        .collect();
    let takes_text = |word: &OsString| {
        let long = word.to_str().and_then(|word| word.strip_prefix("--"));
        long.is_some() && text_options.iter().any(|option| option.get_long() == long)
    };
    let mut expanded = Vec::from_iter(typed.first().cloned());
    for [before, word] in typed.array_windows() {
        match word.to_str().filter(|_| !takes_text(before)).map(matches) {
            Some(files) if !files.is_empty() => expanded.extend(files),
            _ => expanded.push(word.clone()),
        }
    }
    expanded
}

/// The files that a pattern stands for, in order. Brackets are ordinary characters on Windows.
fn matches(pattern: &str) -> Vec<OsString> {
    if !pattern.contains(['*', '?']) {
        return Vec::new();
    }
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_leading_dot: true,
        ..Default::default()
    };
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options);
    let paths = found.into_iter().flatten().flatten();
    paths.map(PathBuf::into_os_string).collect()
}
