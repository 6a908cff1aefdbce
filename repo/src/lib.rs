//! Howdah's SQLite store for compiled units.
