//! Runs .phpt test files against a PHP binary.
