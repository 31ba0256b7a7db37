//! The app without an interface: input timing, runs with history, branches and the store.
