//! Positions, tiles, levels and replays as plain data.
