//! AES-GCM and ChaCha20-Poly1305, a whole message at a time, in place.

use aes::cipher::consts::{U12, U13, U14, U15, U16};
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use aes::{Aes128Enc, Aes192Enc, Aes256Enc};
use aes_gcm::{AeadInOut, AesGcm};
use chacha20poly1305::ChaCha20Poly1305;
use cilica_support::{slice, slice_mut};

#[repr(C)]
struct Bytes {
    start: *mut u8,
    length: usize,
}

/// The overlay's `Message`.
#[repr(C)]
struct Message {
    key: Bytes,
    nonce: Bytes,
    associated: Bytes,
    text: Bytes,
    tag: Bytes,
    encrypts: bool,
}

impl Message {
    unsafe fn key(&self) -> &[u8] {
        unsafe { slice(self.key.start, self.key.length) }
    }

    /// Fails if the tag does not match.
    unsafe fn transform(&self, cipher: impl AeadInOut) -> Option<()> {
        let [nonce, associated] =
            [&self.nonce, &self.associated].map(|bytes| unsafe { slice(bytes.start, bytes.length) });
        let [text, tag] = [&self.text, &self.tag].map(|bytes| unsafe { slice_mut(bytes.start, bytes.length) });
        let nonce = nonce.try_into().ok()?;
        if self.encrypts {
            tag.copy_from_slice(&cipher.encrypt_inout_detached(nonce, associated, text.into()).ok()?);
            return Some(());
        }
        cipher.decrypt_inout_detached(nonce, associated, text.into(), (&*tag).try_into().ok()?).ok()
    }

    unsafe fn gcm<Aes: BlockCipherEncrypt<BlockSize = U16> + KeyInit>(&self) -> Option<()> {
        unsafe {
            let aes = Aes::new_from_slice(self.key()).ok()?;
            match self.tag.length {
                12 => self.transform(AesGcm::<_, U12, U12>::from(aes)),
                13 => self.transform(AesGcm::<_, U12, U13>::from(aes)),
                14 => self.transform(AesGcm::<_, U12, U14>::from(aes)),
                15 => self.transform(AesGcm::<_, U12, U15>::from(aes)),
                _ => self.transform(AesGcm::<_, U12, U16>::from(aes)),
            }
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_crypto_aes_gcm(message: &Message) -> bool {
    let gcm = match message.key.length {
        16 => Message::gcm::<Aes128Enc>,
        24 => Message::gcm::<Aes192Enc>,
        _ => Message::gcm::<Aes256Enc>,
    };
    unsafe { gcm(message) }.is_some()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_crypto_chacha20_poly1305(message: &Message) -> bool {
    unsafe { ChaCha20Poly1305::new_from_slice(message.key()).is_ok_and(|cipher| message.transform(cipher).is_some()) }
}
