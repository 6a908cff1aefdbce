//! Signed and encrypted messages. PKCS #7 is the older subset of CMS, so its functions only translate their flags.

use std::fs;

use howdah_ext_api::loadable::{Array, Context, Ref, Result, Str, Value, cat};
use openssl::cms::{CMSOptions, CmsContentInfo};
use openssl::stack::Stack;
use openssl::symm::Cipher;
use openssl::x509::X509;

use crate::certificates::{self, UNREADABLE};
use crate::errors::{Attempt, Failure, OrWarn, attempt, succeeds};
use crate::libcrypto::mime;
use crate::trust::{authorities, certificates_in};
use crate::{files, keys, libcrypto};

howdah_ext_api::declarations!("messages");

const DER: i64 = 0;
const SMIME: i64 = 1;
const PEM: i64 = 2;

/// The CMS flags that mean what some PKCS #7 flags do.
fn translated(flags: i64) -> i64 {
    const NO_SIGNATURES: i64 = 4;
    /// To PKCS #7 this is `PKCS7_NOCHAIN`; to CMS, that signed attributes go unchecked.
    const AMBIGUOUS: i64 = 8;
    const OLD_MIME_TYPE: i64 = 1024;
    (flags & !AMBIGUOUS | if flags & NO_SIGNATURES == 0 { 0 } else { AMBIGUOUS }) ^ OLD_MIME_TYPE
}

fn options(flags: i64) -> CMSOptions {
    // The functions here always finish a message in one step.
    CMSOptions::from_bits_retain(flags as u32) - CMSOptions::PARTIAL - CMSOptions::STREAM
}

fn contents(cx: &mut Context, position: usize, path: &Str) -> Attempt<Vec<u8>> {
    let path = files::checked(cx, position, path)?;
    cx.reserve(fs::metadata(path).map_or(0, |file| file.len() as usize), 1)?;
    fs::read(path).map_err(|_| Failure::Quiet)
}

fn unknown_encoding(cx: &mut Context, position: usize) -> Failure {
    cx.argument_error(position, "must be an OPENSSL_ENCODING_* constant").into()
}

/// A message, and any content that it has beside its signature. The encoding comes with its argument's position.
fn decode(
    cx: &mut Context,
    text: &[u8],
    (position, encoding): (usize, i64),
) -> Attempt<(CmsContentInfo, Option<Vec<u8>>)> {
    Ok(match encoding {
        DER => (CmsContentInfo::from_der(text)?, None),
        PEM => (CmsContentInfo::from_pem(text)?, None),
        SMIME => mime::read(text)?,
        _ => return Err(unknown_encoding(cx, position)),
    })
}

/// Where and how a new message is written.
struct Output<'a> {
    path: &'a Str,
    headers: Option<&'a Array>,
    flags: i64,
    encoding: i64,
}

impl Output<'_> {
    fn write(&self, cx: &mut Context, mut message: CmsContentInfo, content: &[u8]) -> Attempt {
        let mut text = Vec::new();
        for (name, value) in self.headers.filter(|_| self.encoding == SMIME).into_iter().flatten() {
            text.extend(cat!(name.as_str().map(|name| cat!(name, ": ")).unwrap_or_default(), value.to_str(cx)?, "\n"));
        }
        text.extend(match self.encoding {
            DER => message.to_der()?,
            PEM => message.to_pem()?,
            // The message is signed already, and must not be signed again as it is written.
            SMIME => {
                mime::write(&mut message, content, (options(self.flags) | CMSOptions::REUSE_DIGEST).bits() as i32)?
            }
            _ => return Err(Failure::Warning("Unknown OPENSSL encoding")),
        });
        files::write(cx, self.path, &text)
    }
}

/// What `openssl_cms_verify` is told, in the order of its arguments.
struct Verification<'a> {
    flags: i64,
    signers_path: Option<&'a Str>,
    locations: &'a Array,
    untrusted: Option<&'a Str>,
    content_path: Option<&'a Str>,
    message_path: Option<&'a Str>,
}

impl Verification<'_> {
    /// Whether the signature holds. `label` names the kind of message in the PEM file that may be asked for.
    fn run(
        &self,
        cx: &mut Context,
        (mut message, detached): (CmsContentInfo, Option<Vec<u8>>),
        label: &str,
    ) -> Attempt<bool> {
        let (others, store) = (certificates_in(cx, 5, self.untrusted)?, authorities(cx, 4, self.locations)?.build());
        let (mut content, flags) = (Vec::new(), options(self.flags) - CMSOptions::DETACHED);
        if !succeeds(cx, |_| {
            Ok(message.verify(Some(&others), Some(&store), detached.as_deref(), Some(&mut content), flags)?)
        })? {
            return Ok(false);
        }
        let signers =
            mime::signers(&message).iter().map(|signer| signer.to_pem()).collect::<std::result::Result<Vec<_>, _>>()?;
        let encoded = String::from_utf8_lossy(&message.to_pem()?).replace(" CMS-----", &format!(" {label}-----"));
        for (path, text) in
            [(self.signers_path, signers.concat()), (self.content_path, content), (self.message_path, encoded.into())]
        {
            path.map(|path| files::write(cx, path, &text)).transpose()?;
        }
        Ok(true)
    }
}

fn recipients(cx: &mut Context, given: &Value) -> Attempt<Stack<X509>> {
    let mut stack = Stack::new()?;
    for one in given.as_array().cloned().unwrap_or_else(|| Array::from_iter([given])).values() {
        stack.push(certificates::read(cx, &one)?)?;
    }
    Ok(stack)
}

fn cipher_of(choice: &Value) -> Attempt<Cipher> {
    let cipher = choice.as_str().map_or_else(
        || keys::numbered_cipher(choice.as_int()?),
        |name| {
            Cipher::from_nid(
                libcrypto::identifier_named(name)
                    .or_else(|| libcrypto::identifier_named(&name.to_ascii_lowercase()))?,
            )
        },
    );
    cipher.ok_or(Failure::Warning("Failed to get cipher"))
}

fn give_enclosures(cx: &mut Context, text: &Str, output: &Ref) -> Result<bool> {
    cx.assign(output, Array::new().into())?;
    succeeds(cx, |cx| {
        let (certificates, revocations) = mime::enclosures(&CmsContentInfo::from_pem(text)?);
        let texts = certificates.iter().map(|one| one.to_pem()).chain(revocations.iter().map(|list| list.to_pem()));
        Ok(cx.assign(output, texts.collect::<std::result::Result<Array, _>>()?.into())?)
    })
}

impl Functions for Natives {
    fn openssl_cms_sign(
        cx: &mut Context,
        input: &Str,
        path: &Str,
        certificate: &Value,
        key: &Value,
        headers: Option<&Array>,
        flags: i64,
        encoding: i64,
        untrusted: Option<&Str>,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let others = certificates_in(cx, 8, untrusted)?;
            let key = keys::private(cx, 4, key, None).or_warn(cx, "Error getting private key")?;
            let certificate = certificates::read(cx, certificate).or_warn(cx, UNREADABLE)?;
            let Some(content) = attempt(cx, |cx| contents(cx, 1, input))? else {
                return Err(cx
                    .warn(cat!("Error opening input file ", input, "!"))
                    .map_or_else(Into::into, |()| Failure::Quiet));
            };
            let message =
                CmsContentInfo::sign(Some(&certificate), Some(&key), Some(&others), Some(&content), options(flags));
            let message = message.or_warn(cx, "Error creating CMS structure!")?;
            Output { path, headers, flags, encoding }.write(cx, message, &content)
        })
    }

    fn openssl_pkcs7_sign(
        cx: &mut Context,
        input: &Str,
        path: &Str,
        certificate: &Value,
        key: &Value,
        headers: Option<&Array>,
        flags: i64,
        untrusted: Option<&Str>,
    ) -> Result<bool> {
        Self::openssl_cms_sign(cx, input, path, certificate, key, headers, translated(flags), SMIME, untrusted)
    }

    fn openssl_cms_verify(
        cx: &mut Context,
        input: &Str,
        flags: i64,
        signers_path: Option<&Str>,
        locations: &Array,
        untrusted: Option<&Str>,
        content_path: Option<&Str>,
        message_path: Option<&Str>,
        signature_path: Option<&Str>,
        encoding: i64,
    ) -> Result<bool> {
        let verdict = attempt(cx, |cx| {
            let text = contents(cx, 1, input)?;
            let signed = match signature_path.filter(|_| options(flags).contains(CMSOptions::DETACHED)) {
                Some(_) if encoding == SMIME => {
                    return Err(Failure::Warning("Detached signatures not possible with S/MIME encoding"));
                }
                Some(path) => {
                    (contents(cx, 8, path).and_then(|signature| decode(cx, &signature, (9, encoding)))?.0, Some(text))
                }
                None => decode(cx, &text, (9, encoding))?,
            };
            Verification { flags, signers_path, locations, untrusted, content_path, message_path }
                .run(cx, signed, "CMS")
        });
        Ok(verdict? == Some(true))
    }

    fn openssl_pkcs7_verify(
        cx: &mut Context,
        input: &Str,
        flags: i64,
        signers_path: Option<&Str>,
        locations: &Array,
        untrusted: Option<&Str>,
        content_path: Option<&Str>,
        message_path: Option<&Str>,
    ) -> Result<Value> {
        let verdict = attempt(cx, |cx| {
            let (signed, flags) = (mime::read(&contents(cx, 1, input)?)?, translated(flags));
            Verification { flags, signers_path, locations, untrusted, content_path, message_path }
                .run(cx, signed, "PKCS7")
        })?;
        Ok(verdict.map_or(Value::from(-1), Value::from))
    }

    fn openssl_cms_encrypt(
        cx: &mut Context,
        input: &Str,
        path: &Str,
        certificates: &Value,
        headers: Option<&Array>,
        flags: i64,
        encoding: i64,
        cipher: &Value,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let (content, recipients) = (contents(cx, 1, input)?, recipients(cx, certificates)?);
            let message = CmsContentInfo::encrypt(&recipients, &content, cipher_of(cipher)?, options(flags))?;
            Output { path, headers, flags, encoding }.write(cx, message, &[])
        })
    }

    fn openssl_pkcs7_encrypt(
        cx: &mut Context,
        input: &Str,
        path: &Str,
        certificates: &Value,
        headers: Option<&Array>,
        flags: i64,
        cipher: i64,
    ) -> Result<bool> {
        Self::openssl_cms_encrypt(cx, input, path, certificates, headers, translated(flags), SMIME, &cipher.into())
    }

    fn openssl_cms_decrypt(
        cx: &mut Context,
        input: &Str,
        path: &Str,
        certificate: &Value,
        key: &Value,
        encoding: i64,
    ) -> Result<bool> {
        succeeds(cx, |cx| {
            let recipient = certificates::read(cx, certificate).or_warn(cx, UNREADABLE)?;
            let key = keys::private(cx, 4, if key.is_null() { certificate } else { key }, None);
            let key = key.or_warn(cx, "Unable to get private key")?;
            let (message, _) = contents(cx, 1, input).and_then(|text| decode(cx, &text, (5, encoding)))?;
            files::write(cx, path, &message.decrypt(&key, &recipient)?)
        })
    }

    fn openssl_pkcs7_decrypt(
        cx: &mut Context,
        input: &Str,
        path: &Str,
        certificate: &Value,
        key: &Value,
    ) -> Result<bool> {
        Self::openssl_cms_decrypt(cx, input, path, certificate, key, SMIME)
    }

    fn openssl_cms_read(cx: &mut Context, text: &Str, output: &Ref) -> Result<bool> {
        give_enclosures(cx, text, output)
    }

    fn openssl_pkcs7_read(cx: &mut Context, text: &Str, output: &Ref) -> Result<bool> {
        give_enclosures(cx, text, output)
    }
}
