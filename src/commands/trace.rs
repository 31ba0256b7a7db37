//! `chipwright trace`.

use std::{
    fmt,
    io::{self, BufWriter, Write},
};

use clap::Args;

use crate::{
    args::Selection,
    output::{Answer, Done},
};

/// Print every change on every tick, in a form that two engines can be compared by
#[derive(Args)]
#[command(after_help = "\
Examples:
  chipwright trace lessons --level 1
  chipwright trace CCLP1.dat CCLP1-lynx.tws --ruleset lynx-pedantic > lynx.trace")]
pub(crate) struct Trace {
    #[command(flatten)]
    selection: Selection,
}

/// Passes text on to a stream, and keeps the error that `fmt` would lose.
struct Stream<W> {
    out: W,
    result: io::Result<()>,
}

impl<W: Write> fmt::Write for Stream<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.write_all(text.as_bytes()).map_err(|error| {
            self.result = Err(error);
            fmt::Error
        })
    }
}

impl Trace {
    pub(crate) fn run(self) -> Done {
        let (opened, chosen) = self.selection.open()?;
        let mut stream = Stream {
            out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            result: Ok(()),
        };
        for index in chosen {
            let run = opened.run(index, self.selection.rules);
            if chipwright_rules::trace(run.level, run.ruleset, run.replay.as_deref(), &mut stream)
                .is_err()
            {
                break;
            }
        }
        stream.result?;
        stream.out.flush()?;
        Ok(Answer::Yes)
    }
}
