//! The API and stable ABI on which Howdah extensions are written.
