//! What keeps the start fast as the library grows.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use elf::ElfBytes;
use elf::abi::{DT_NEEDED, ET_EXEC};
use elf::endian::AnyEndian;

use crate::HOWDAH;

/// Whatever needs another system library belongs in an extension, which opens on first use.
#[test]
fn the_binary_has_a_fixed_address_and_needs_only_the_c_library() {
    let bytes = std::fs::read(HOWDAH).unwrap();
    let binary = ElfBytes::<AnyEndian>::minimal_parse(&bytes).unwrap();
    assert_eq!(binary.ehdr.e_type, ET_EXEC);

    let names = binary.dynamic_symbol_table().unwrap().unwrap().1;
    let needed = binary.dynamic().unwrap().unwrap().into_iter().filter(|entry| entry.d_tag == DT_NEEDED);
    for name in needed.map(|entry| names.get(entry.d_val() as usize).unwrap()) {
        let c_library = ["libc.so", "libm.so", "libdl.so", "libpthread.so", "librt.so", "libutil.so", "ld-linux"];
        assert!(c_library.iter().any(|part| name.starts_with(part)), "each start would load {name}");
    }
}
