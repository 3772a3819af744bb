//! AES in the modes without authentication. The framework pads, and passes whole blocks.

use alloc::boxed::Box;

use aes::cipher::array::Array;
use aes::cipher::common::InnerInit;
use aes::cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit, KeyInit, consts::U16,
};
use aes::{Aes128, Aes192, Aes256, Block};
use cilica_support::{slice, slice_mut};

/// The overlay's `Mode`.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "the overlay makes the values")]
enum Mode {
    Ecb,
    Cbc,
    Cfb8,
    Cfb128,
}

/// Transforms bytes in place, and says whether they were whole blocks.
type Transform = Box<dyn FnMut(&mut [u8]) -> bool>;

/// Begins a message, with a new initialisation vector if one is given.
type Begin = Box<dyn Fn(Option<&Block>) -> Transform>;

struct Cipher {
    begin: Begin,
    transform: Transform,
}

fn encrypting(mut mode: impl BlockModeEncrypt + 'static) -> Transform {
    Box::new(move |bytes| {
        let (blocks, rest) = Array::slice_as_chunks_mut(bytes);
        mode.encrypt_blocks(blocks);
        rest.is_empty()
    })
}

fn decrypting(mut mode: impl BlockModeDecrypt + 'static) -> Transform {
    Box::new(move |bytes| {
        let (blocks, rest) = Array::slice_as_chunks_mut(bytes);
        mode.decrypt_blocks(blocks);
        rest.is_empty()
    })
}

impl Cipher {
    fn new<Aes>(key: &[u8], mode: Mode, first: Block, encrypts: bool) -> Option<Box<Self>>
    where
        Aes: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + KeyInit + Clone + 'static,
    {
        let aes = Aes::new_from_slice(key).ok()?;
        let begin = move |vector: Option<&Block>| {
            let (aes, vector) = (aes.clone(), vector.unwrap_or(&first));
            match (mode, encrypts) {
                (Mode::Ecb, true) => encrypting(ecb::Encryptor::inner_init(aes)),
                (Mode::Ecb, false) => decrypting(ecb::Decryptor::inner_init(aes)),
                (Mode::Cbc, true) => encrypting(cbc::Encryptor::inner_iv_init(aes, vector)),
                (Mode::Cbc, false) => decrypting(cbc::Decryptor::inner_iv_init(aes, vector)),
                (Mode::Cfb8, true) => encrypting(cfb8::Encryptor::inner_iv_init(aes, vector)),
                (Mode::Cfb8, false) => decrypting(cfb8::Decryptor::inner_iv_init(aes, vector)),
                (Mode::Cfb128, true) => encrypting(cfb_mode::Encryptor::inner_iv_init(aes, vector)),
                (Mode::Cfb128, false) => decrypting(cfb_mode::Decryptor::inner_iv_init(aes, vector)),
            }
        };
        Some(Box::new(Self { transform: begin(None), begin: Box::new(begin) }))
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_crypto_aes_new(
    mode: Mode,
    key: *const u8,
    length: usize,
    vector: Option<&Block>,
    encrypts: bool,
) -> Option<Box<Cipher>> {
    let new = match length {
        16 => Cipher::new::<Aes128>,
        24 => Cipher::new::<Aes192>,
        _ => Cipher::new::<Aes256>,
    };
    new(unsafe { slice(key, length) }, mode, vector.copied().unwrap_or_default(), encrypts)
}

#[unsafe(no_mangle)]
extern "C" fn cilica_crypto_aes_reset(cipher: &mut Cipher, vector: Option<&Block>) {
    cipher.transform = (cipher.begin)(vector);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_crypto_aes_transform(cipher: &mut Cipher, bytes: *mut u8, length: usize) -> bool {
    (cipher.transform)(unsafe { slice_mut(bytes, length) })
}

#[unsafe(no_mangle)]
extern "C" fn cilica_crypto_aes_free(_: Option<Box<Cipher>>) {}
