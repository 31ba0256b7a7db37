//! What can go wrong with the service, in words for the user.

/// Why something could not be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is explained by its message")]
pub enum Cause {
    #[error("this is a debug build, which contacts only the address in CHIPWRIGHT_SERVICE")]
    NoService,
    #[error("{host} cannot be reached ({detail}); is the network on?")]
    Unreachable { host: String, detail: String },
    #[error("the server is too slow, or has stopped answering")]
    Slow,
    #[error("the reply was cut short")]
    Cut,
    #[error("the server {} (HTTP {})", meaning(*.0), .0)]
    Status(u16),
    #[error("the server sent an empty reply")]
    Empty,
    #[error("the server sent a web page instead, perhaps an error or a network's sign-in page")]
    Page,
    #[error("the reply is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("the reply cannot be read: {0}")]
    Unreadable(String),
    #[error("{0} is not a web address that may be used")]
    Address(String),
    #[error("the service lists this set, but it may not be downloaded")]
    NotAllowed,
    #[error("the service lists no set of that name")]
    NotListed,
    #[error("that game is sold, and cannot be downloaded; open the files of your own copy")]
    Commercial,
    #[error("several sets have that name; choose one of {}", .0.join(", "))]
    Ambiguous(Vec<String>),
}

fn meaning(status: u16) -> &'static str {
    match status {
        401 | 403 => "refuses to give it",
        404 => "does not have it",
        410 => "no longer has it",
        429 | 503 => "is busy, so try again later",
        _ => "answered with an error",
    }
}

/// Something that could not be had, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot get {wanted}: {cause}")]
#[non_exhaustive]
pub struct Error {
    /// What was asked for.
    pub wanted: String,
    /// Why it did not come.
    pub cause: Cause,
}

impl Cause {
    pub(super) fn about(self, wanted: &str) -> Error {
        Error {
            wanted: chipwright_library::printable(wanted).into(),
            cause: self,
        }
    }
}
