//! A damaged unit is refused, or else can be disassembled. The input is a source, a NUL, and the damage to do.
#![no_main]

use howdah_bytecode::{Unit, disassemble, verify};
use howdah_compiler::{Options, compile};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (source, damage) = input.split_at(input.iter().position(|&byte| byte == 0).unwrap_or(input.len()));
    let mut bytes = compile(source, &Options::default()).map_or_else(|_| input.to_vec(), |unit| unit.encode());
    for &[byte, high, low] in damage.as_chunks().0 {
        let at = usize::from(u16::from_be_bytes([high, low])) % bytes.len();
        bytes[at] ^= byte;
    }
    if let Ok(unit) = Unit::decode(bytes)
        && verify(&unit).is_ok()
    {
        disassemble(&unit);
    }
});
