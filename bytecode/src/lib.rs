//! Howdah's register bytecode: the opcode table, units, their encoding, verifier and disassembler.
