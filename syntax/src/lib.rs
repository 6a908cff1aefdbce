//! A byte-based lexer and parser for PHP 8.5, with PHP's tokens and error messages.
