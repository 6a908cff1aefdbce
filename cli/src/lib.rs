//! The howdah command: a fast PHP 8.5 runtime.
