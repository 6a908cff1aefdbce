//! Howdah's optimising compiler, from profiled bytecode to machine code through Cranelift.
