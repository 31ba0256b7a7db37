//! The MS, Lynx and Steam engines.
