//! bcrypt in each of its variants, which differ only for passwords that are not ASCII.

use base64::Engine as _;
use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};
use blowfish::Blowfish;
use howdah_ext_api::linked::cat;

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::BCRYPT, NO_PAD.with_decode_allow_trailing_bits(true));
const KEY_BYTES: usize = 72;

/// The key's words. With `extends_sign`, as `$2x$` made them by mistake.
fn key_words(password: &[u8], extends_sign: bool) -> Vec<u32> {
    let widen = |byte: u8| if extends_sign { i32::from(byte.cast_signed()).cast_unsigned() } else { byte.into() };
    let bytes = Vec::from_iter(password.iter().copied().chain([0]).cycle().take(KEY_BYTES));
    bytes.chunks(4).map(|word| word.iter().fold(0, |word, &byte| word << 8 | widen(byte))).collect()
}

fn key_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// Whether that mistake would go unnoticed in this password's key, so that `$2a$` sets it apart.
fn is_ambiguous(password: &[u8]) -> bool {
    let words = key_words(password, false);
    words == key_words(password, true) && words.iter().any(|word| word & 0x0080_8080 != 0)
}

/// The setting for a new hash, with 16 bytes of salt.
pub fn setting(cost: i64, salt: &[u8]) -> Vec<u8> {
    format!("$2y${cost:02}${}", BASE64.encode(salt)).into()
}

/// Takes a setting such as `$2y$10$` and 22 characters of salt.
pub fn hash(password: &[u8], setting: &[u8]) -> Option<Vec<u8>> {
    let (prefix, rest) = setting.split_first_chunk()?;
    let &[b'$', b'2', variant @ (b'a' | b'b' | b'x' | b'y'), b'$', tens @ b'0'..=b'3', units @ b'0'..=b'9', b'$'] =
        prefix
    else {
        return None;
    };
    let cost = Some(10 * (tens - b'0') + units - b'0').filter(|cost| (4..=31).contains(cost))?;
    let salt = BASE64.decode(rest.get(..22)?).ok()?;
    let key = key_bytes(&key_words(password, variant == b'x'));
    let mut first_key = key.clone();
    first_key[1] ^= u8::from(variant == b'a' && is_ambiguous(password));
    let mut state = Blowfish::bc_init_state();
    state.salted_expand_key(&salt, &first_key);
    for _ in 0..1_u32 << cost {
        state.bc_expand_key(&key);
        state.bc_expand_key(&salt);
    }
    let (words, _) = b"OrpheanBeholderScryDoubt".as_chunks();
    let encrypt =
        |pair: &[[u8; 4]]| (0..64).fold([pair[0], pair[1]].map(u32::from_be_bytes), |block, _| state.bc_encrypt(block));
    let digest = key_bytes(&Vec::from_iter(words.chunks(2).flat_map(encrypt)));
    Some(cat!(*prefix, BASE64.encode(salt), BASE64.encode(&digest[..23])))
}
