//! The app: library, player and route workbench.
