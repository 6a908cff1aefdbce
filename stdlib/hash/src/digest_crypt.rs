//! The `crypt` schemes that stretch a digest: Poul-Henning Kamp's on MD5, and Ulrich Drepper's on SHA-2. A salt may
//! hold any byte but `$`, as stored hashes often do.

use digest::{Digest, Output};
use howdah_ext_api::linked::cat;

const ALPHABET: &[u8; 64] = b"./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const DEFAULT_ROUNDS: u32 = 5000;

fn digest_of<D: Digest>(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Output<D> {
    parts.into_iter().fold(D::new(), D::chain_update).finalize()
}

/// Some bytes over and over, up to a length.
fn repeated(bytes: &[u8], length: usize) -> Vec<u8> {
    bytes.iter().copied().cycle().take(length).collect()
}

fn salt_in(text: &[u8], longest: usize) -> &[u8] {
    &text[..text.iter().take(longest).take_while(|&&byte| byte != b'$').count()]
}

/// The first digest. For each bit of the password's length, `for_bit` gives what is added.
fn first_digest<D: Digest>(
    password: &[u8],
    prefix: &[u8],
    salt: &[u8],
    for_bit: impl Fn(bool, &[u8]) -> Vec<u8>,
) -> Output<D> {
    let alternate = digest_of::<D>([password, salt, password]);
    let bits = (0..usize::BITS - password.len().leading_zeros())
        .map(|bit| for_bit(password.len() >> bit & 1 != 0, &alternate));
    digest_of::<D>([cat!(password, prefix, salt), repeated(&alternate, password.len())].into_iter().chain(bits))
}

fn stretch<D: Digest>(first: Output<D>, password: &[u8], salt: &[u8], rounds: u32) -> Output<D> {
    (0..rounds).fold(first, |last, round| {
        let (front, back) = if round % 2 == 1 { (password, &last[..]) } else { (&last[..], password) };
        digest_of::<D>([
            front,
            if round % 3 == 0 { &[] } else { salt },
            if round % 7 == 0 { &[] } else { password },
            back,
        ])
    })
}

/// A digest's bytes in a scheme's order, three to four characters, least significant first.
fn encode(digest: &[u8], order: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let bytes = Vec::from_iter(order.into_iter().map(|index| digest[index]));
    let characters = |group: &[u8]| {
        let number = group.iter().fold(0, |number, &byte| number << 8 | usize::from(byte));
        (0..=group.len()).map(move |place| ALPHABET[number >> (6 * place) & 63])
    };
    bytes.chunks(3).flat_map(characters).collect()
}

pub fn md5(password: &[u8], salt: &[u8]) -> Vec<u8> {
    let salt = salt_in(salt, 8);
    let first =
        first_digest::<md5::Md5>(password, b"$1$", salt, |is_set, _| vec![if is_set { 0 } else { password[0] }]);
    let digest = stretch::<md5::Md5>(first, password, salt, 1000);
    cat!("$1$", salt, "$", encode(&digest, [0, 6, 12, 1, 7, 13, 2, 8, 14, 3, 9, 15, 4, 10, 5, 11]))
}

/// `setting` follows the prefix. Each group of three bytes is turned `turn` places further than the last.
fn sha<D: Digest>(prefix: &str, password: &[u8], setting: &[u8], turn: usize) -> Option<Vec<u8>> {
    let custom = setting.strip_prefix(b"rounds=").and_then(|rest| {
        let digits = salt_in(rest, usize::MAX);
        Some((str::from_utf8(digits).ok()?.parse::<u128>().ok()?, rest.get(digits.len() + 1..)?))
    });
    let (rounds, salt) = custom.unwrap_or((DEFAULT_ROUNDS.into(), setting));
    let (rounds, salt) = ((1000..1_000_000_000).contains(&rounds).then_some(rounds as u32)?, salt_in(salt, 16));
    let first =
        first_digest::<D>(password, b"", salt, |is_set, alternate| if is_set { alternate } else { password }.to_vec());
    let disguise = |text: &[u8], times| repeated(&digest_of::<D>(std::iter::repeat_n(text, times)), text.len());
    let (secret, spice) = (disguise(password, password.len()), disguise(salt, 16 + usize::from(first[0])));
    let digest = stretch::<D>(first, &secret, &spice, rounds);
    let groups = digest.len() / 3;
    let order = (0..groups).flat_map(|group| (0..3).map(move |place| group + groups * ((place + group * turn) % 3)));
    let count = custom.map(|_| cat!("rounds=", i64::from(rounds), "$")).unwrap_or_default();
    Some(cat!(prefix, count, salt, "$", encode(&digest, order.chain((3 * groups..digest.len()).rev()))))
}

pub fn sha256(password: &[u8], setting: &[u8]) -> Option<Vec<u8>> {
    sha::<sha2::Sha256>("$5$", password, setting, 2)
}

pub fn sha512(password: &[u8], setting: &[u8]) -> Option<Vec<u8>> {
    sha::<sha2::Sha512>("$6$", password, setting, 1)
}
