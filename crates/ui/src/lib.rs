//! What every screen of the app shares: theme, board, keys, sound and platform services.
