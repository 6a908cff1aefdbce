//! Symmetric ciphers, and envelopes, whose key travels under public keys.

use howdah_ext_api::loadable::{Array, Context, Ref, Result, Str, Value};
use openssl::cipher::{Cipher, CipherRef};
use openssl::cipher_ctx::{CipherCtx, CipherCtxRef};
use openssl::error::ErrorStack;

use crate::errors::{Attempt, Failure, OrWarn, Queue, attempt, check_length, succeeds};
use crate::keys;
use crate::libcrypto::{self, Mode};

howdah_ext_api::declarations!("ciphers");

const RAW_DATA: i64 = 1;
const ZERO_PADDING: i64 = 2;
const DONT_ZERO_PAD_KEY: i64 = 4;
/// The most that any cipher adds to its input, and room for a last block.
const SLACK: usize = 64;

/// Which way a cipher runs, with what is known of the tag.
#[derive(Clone, Copy)]
enum Direction<'a> {
    Encrypt { tag_length: usize },
    Decrypt { tag: &'a [u8] },
}

/// What `openssl_encrypt` and `openssl_decrypt` have in common.
struct Job<'a> {
    cipher: &'a CipherRef,
    direction: Direction<'a>,
    key: &'a [u8],
    iv: &'a [u8],
    associated_data: &'a [u8],
    options: i64,
}

impl Job<'_> {
    /// Gives the output, and the context, from which the tag can be read.
    fn run(&self, cx: &mut Context, input: &[u8]) -> Attempt<(Vec<u8>, CipherCtx)> {
        let (mode, mut context) = (Mode::of(self.cipher), CipherCtx::new()?);
        let initialize = match self.direction {
            Direction::Encrypt { .. } => CipherCtxRef::encrypt_init,
            Direction::Decrypt { .. } => CipherCtxRef::decrypt_init,
        };
        initialize(&mut context, Some(self.cipher), None, None)?;
        let iv = self.fit_iv(cx, &mut context, mode)?;
        self.announce_tag(cx, &mut context, mode)?;
        let key = self.fit_key(cx, &mut context)?;
        initialize(&mut context, None, Some(&key), Some(&iv[..]).filter(|iv| !iv.is_empty()))?;
        if self.options & ZERO_PADDING != 0 {
            context.set_padding(false);
        }
        if mode == Mode::Ccm {
            context.set_data_len(input.len()).or_warn(cx, "Setting of data length failed")?;
        }
        if mode != Mode::Plain {
            let result = context.cipher_update(self.associated_data, None);
            result.or_warn(cx, "Setting of additional application data failed")?;
        }
        let is_one_step = mode == Mode::Ccm && matches!(self.direction, Direction::Decrypt { .. });
        Ok((transform(&mut context, input, !is_one_step)?, context))
    }

    fn fit_iv(&self, cx: &mut Context, context: &mut CipherCtx, mode: Mode) -> Attempt<Vec<u8>> {
        let (given, expected) = (self.iv.len(), self.cipher.iv_length());
        // Even the usual length is announced: OpenSSL 3.0 reports 12 bytes for CCM, but would read 7.
        if mode != Mode::Plain && (given, expected) != (0, 0) {
            const REFUSED: &str = "Setting of IV length for AEAD mode failed";
            context.set_iv_length(given).or_warn(cx, REFUSED)?;
            return (given >= context.iv_length().max(1)).then(|| self.iv.to_vec()).ok_or(Failure::Warning(REFUSED));
        }
        if given > expected {
            cx.warn(format!(
                "IV passed is {given} bytes long which is longer than the {expected} \
                 expected by selected cipher, truncating"
            ))?;
        } else if (1..expected).contains(&given) {
            cx.warn(format!(
                "IV passed is only {given} bytes long, cipher expects an IV of \
                 precisely {expected} bytes, padding with \\0"
            ))?;
        } else if given < expected && matches!(self.direction, Direction::Encrypt { .. }) {
            cx.warn("Using an empty Initialization Vector (iv) is potentially insecure and not recommended")?;
        }
        Ok(resized(self.iv, expected))
    }

    fn announce_tag(&self, cx: &mut Context, context: &mut CipherCtx, mode: Mode) -> Attempt {
        const BAD_LENGTH: &str = "Setting tag length for AEAD cipher failed";
        match (self.direction, mode) {
            (Direction::Encrypt { tag_length }, Mode::Ccm | Mode::Ocb) => {
                context.set_tag_length(tag_length).or_warn(cx, BAD_LENGTH)
            }
            (Direction::Encrypt { .. } | Direction::Decrypt { tag: [] }, _) => Ok(()),
            (_, Mode::Plain) => {
                Ok(cx.warn("The tag cannot be used because the cipher algorithm does not support AEAD")?)
            }
            (Direction::Decrypt { tag }, _) => {
                if mode == Mode::Ocb {
                    context.set_tag_length(tag.len()).or_warn(cx, BAD_LENGTH)?;
                }
                context.set_tag(tag).or_warn(cx, "Setting tag for AEAD cipher decryption failed")
            }
        }
    }

    /// A short key is padded with zeros, and a long one is cut unless the cipher can take it.
    fn fit_key(&self, cx: &mut Context, context: &mut CipherCtx) -> Attempt<Vec<u8>> {
        let (given, expected) = (self.key.len(), self.cipher.key_length());
        if given < expected && self.options & DONT_ZERO_PAD_KEY != 0 {
            context.set_key_length(given).or_warn(cx, "Key length cannot be set for the cipher algorithm")?;
        } else if given > expected {
            context.set_key_length(given).unwrap_or_else(|errors| Queue::store(cx, &errors));
        }
        Ok(resized(self.key, context.key_length()))
    }
}

fn resized(bytes: &[u8], length: usize) -> Vec<u8> {
    bytes.iter().copied().chain(std::iter::repeat(0)).take(length).collect()
}

fn transform(context: &mut CipherCtx, input: &[u8], needs_final: bool) -> std::result::Result<Vec<u8>, ErrorStack> {
    let mut output = vec![0; input.len() + SLACK];
    let mut length = context.cipher_update(input, Some(&mut output))?;
    if needs_final {
        length += context.cipher_final(&mut output[length..])?;
    }
    output.truncate(length);
    Ok(output)
}

fn by_name(name: &Str) -> Attempt<Cipher> {
    let cipher =
        name.as_utf8().filter(|name| !name.contains('\0')).and_then(|name| Cipher::fetch(None, name, None).ok());
    cipher.ok_or(Failure::Warning("Unknown cipher algorithm"))
}

fn measure(cx: &mut Context, name: &Str, length: fn(&CipherRef) -> usize) -> Result<Option<i64>> {
    if name.is_empty() {
        return Err(cx.argument_error(1, "must not be empty"));
    }
    attempt(cx, |_| Ok(length(&*by_name(name)?) as i64))
}

fn check_lengths<const N: usize>(cx: &mut Context, arguments: [(usize, &[u8]); N]) -> Result {
    arguments.into_iter().try_for_each(|(position, bytes)| check_length(cx, position, bytes.len()))
}

impl Functions for Natives {
    fn openssl_encrypt(
        cx: &mut Context,
        data: &Str,
        name: &Str,
        key: &Str,
        options: i64,
        iv: &Str,
        tag: Option<&Ref>,
        associated_data: &Str,
        tag_length: i64,
    ) -> Result<Option<Str>> {
        check_lengths(cx, [(1, data), (3, key), (5, iv), (7, associated_data)])?;
        // No cipher has a longer tag, so each refuses this length.
        let tag_length = usize::try_from(tag_length).unwrap_or(SLACK).min(SLACK);
        attempt(cx, |cx| {
            let (cipher, direction) = (&by_name(name)?, Direction::Encrypt { tag_length });
            let (output, context) = Job { cipher, direction, key, iv, associated_data, options }.run(cx, data)?;
            match (Mode::of(cipher), tag) {
                (Mode::Plain, None) => {}
                (Mode::Plain, Some(tag)) => cx.assign(tag, Value::NULL)?,
                (_, None) => return Err(Failure::Warning("A tag should be provided when using AEAD mode")),
                (_, Some(tag)) => {
                    let mut bytes = vec![0; tag_length];
                    context.tag(&mut bytes).or_warn(cx, "Retrieving verification tag failed")?;
                    cx.assign(tag, bytes.into())?;
                }
            }
            let is_raw = options & RAW_DATA != 0;
            Ok(if is_raw { Str::new(&output) } else { openssl::base64::encode_block(&output).as_str().into() })
        })
    }

    fn openssl_decrypt(
        cx: &mut Context,
        data: &Str,
        name: &Str,
        key: &Str,
        options: i64,
        iv: &Str,
        tag: Option<&Str>,
        associated_data: &Str,
    ) -> Result<Option<Str>> {
        if name.is_empty() {
            return Err(cx.argument_error(2, "must not be empty"));
        }
        let tag = tag.map_or(&[][..], Str::as_bytes);
        check_lengths(cx, [(1, data), (3, key), (5, iv), (6, tag), (7, associated_data)])?;
        attempt(cx, |cx| {
            let (cipher, direction) = (&by_name(name)?, Direction::Decrypt { tag });
            // PHP's decoder skips what OpenSSL's refuses.
            let input = match options & RAW_DATA {
                0 => cx.call_function("base64_decode", &[data.into()])?.to_str(cx)?,
                _ => data.clone(),
            };
            Ok(Str::new(&Job { cipher, direction, key, iv, associated_data, options }.run(cx, &input)?.0))
        })
    }

    fn openssl_cipher_iv_length(cx: &mut Context, name: &Str) -> Result<Option<i64>> {
        measure(cx, name, CipherRef::iv_length)
    }

    fn openssl_cipher_key_length(cx: &mut Context, name: &Str) -> Result<Option<i64>> {
        measure(cx, name, CipherRef::key_length)
    }

    fn openssl_get_cipher_methods(_: &mut Context, with_aliases: bool) -> Result<Array> {
        Ok(libcrypto::cipher_names(with_aliases).into_iter().collect())
    }

    fn openssl_seal(
        cx: &mut Context,
        data: &Str,
        sealed: &Ref,
        sealed_keys: &Ref,
        recipients: &Array,
        name: &Str,
        iv: Option<&Ref>,
    ) -> Result<Option<i64>> {
        check_length(cx, 1, data.len())?;
        if recipients.is_empty() {
            return Err(cx.argument_error(4, "must not be empty"));
        }
        attempt(cx, |cx| {
            let cipher = by_name(name)?;
            let mut iv_bytes = vec![0; cipher.iv_length()];
            if iv.is_none() && !iv_bytes.is_empty() {
                return Err(cx.argument_error(6, "cannot be null for the chosen cipher algorithm").into());
            }
            let mut public_keys = Vec::new();
            for (index, recipient) in recipients.values().enumerate() {
                let Some(key) = attempt(cx, |cx| keys::public(cx, 4, &recipient))? else {
                    cx.warn(format!("Not a public key ({}th member of pubkeys)", index + 1))?;
                    return Err(Failure::Quiet);
                };
                public_keys.push(key);
            }
            let (mut context, mut envelopes) = (CipherCtx::new()?, vec![Vec::new(); public_keys.len()]);
            context.seal_init(Some(&cipher), &public_keys, &mut envelopes, Some(&mut iv_bytes))?;
            let output = transform(&mut context, data, true)?;
            let length = output.len() as i64;
            cx.assign(sealed, output.into())?;
            cx.assign(sealed_keys, Array::from_iter(envelopes).into())?;
            iv.map_or(Ok(()), |iv| cx.assign(iv, iv_bytes.into()))?;
            Ok(length)
        })
    }

    fn openssl_open(
        cx: &mut Context,
        data: &Str,
        output: &Ref,
        envelope: &Str,
        key: &Value,
        name: &Str,
        iv: Option<&Str>,
    ) -> Result<bool> {
        check_lengths(cx, [(1, data), (3, envelope)])?;
        succeeds(cx, |cx| {
            let key = keys::private(cx, 4, key, None).or_warn(cx, "Unable to coerce parameter 4 into a private key")?;
            let cipher = by_name(name)?;
            let iv = match (cipher.iv_length(), iv) {
                (0, _) => None,
                (_, None) => return Err(cx.argument_error(6, "cannot be null for the chosen cipher algorithm").into()),
                (length, Some(iv)) if iv.len() == length => Some(iv.as_bytes()),
                _ => return Err(Failure::Warning("IV length is invalid")),
            };
            let mut context = CipherCtx::new()?;
            context.open_init(Some(&cipher), envelope, iv, Some(&key))?;
            Ok(cx.assign(output, transform(&mut context, data, true)?.into())?)
        })
    }
}
