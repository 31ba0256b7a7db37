//! The chipwright command.

fn main() {}
