//! Digests, extendable-output functions, HMAC and PBKDF2. The first three share one kind of state.

use alloc::boxed::Box;

use cilica_support::{slice, slice_mut};
use digest::{ExtendableOutput, FixedOutput, KeyInit, XofReader};
use hmac::{Hmac, SimpleHmac};

/// The overlay's `Algorithm`.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "the overlay makes the values")]
enum Algorithm {
    Md5 = 1,
    Sha1,
    Sha256,
    Sha384,
    Sha512,
    Sha3_256,
    Sha3_384,
    Sha3_512,
    Shake128,
    Shake256,
}

/// Evaluates `$body` with the digest and its HMAC as types, or else `$otherwise`.
macro_rules! with_digest {
    ($algorithm:expr, $digest:ident, $mac:ident => $body:expr, $otherwise:expr) => {
        with_digest!($algorithm, $digest, $mac => $body, $otherwise,
            Md5 md5::Md5 | Hmac, Sha1 sha1::Sha1 | Hmac,
            Sha256 sha2::Sha256 | Hmac, Sha384 sha2::Sha384 | Hmac, Sha512 sha2::Sha512 | Hmac,
            Sha3_256 sha3::Sha3_256 | SimpleHmac, Sha3_384 sha3::Sha3_384 | SimpleHmac,
            Sha3_512 sha3::Sha3_512 | SimpleHmac)
    };
    ($algorithm:expr, $digest:ident, $mac:ident => $body:expr, $otherwise:expr, $($name:ident $ty:ty | $hmac:ident),*) => {
        match $algorithm {
            $(Algorithm::$name => {
                type $digest = $ty;
                #[allow(dead_code)]
                type $mac = $hmac<$digest>;
                $body
            })*
            Algorithm::Shake128 | Algorithm::Shake256 => $otherwise,
        }
    };
}

trait State {
    fn update(&mut self, bytes: &[u8]);
    /// Gives the number of bytes written, which for a fixed digest is its size. Only a sponge changes its state.
    fn read(&mut self, output: &mut [u8], keep_place: bool) -> usize;
    fn copy(&self) -> Box<dyn State>;
}

#[derive(Clone)]
struct Fixed<D>(D);

impl<D: FixedOutput + Clone + 'static> State for Fixed<D> {
    fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn read(&mut self, output: &mut [u8], _: bool) -> usize {
        let digest = self.0.clone().finalize_fixed();
        output[..digest.len()].copy_from_slice(&digest);
        digest.len()
    }

    fn copy(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }
}

struct Sponge<X: ExtendableOutput>(X, Option<X::Reader>);

impl<X: ExtendableOutput<Reader: Clone> + Clone + 'static> State for Sponge<X> {
    fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn read(&mut self, output: &mut [u8], keep_place: bool) -> usize {
        let mut reader = self.1.take().unwrap_or_else(|| self.0.clone().finalize_xof());
        reader.read(output);
        self.1 = keep_place.then_some(reader);
        output.len()
    }

    fn copy(&self) -> Box<dyn State> {
        Box::new(Self(self.0.clone(), self.1.clone()))
    }
}

struct Hash {
    initial: Box<dyn State>,
    current: Box<dyn State>,
}

impl Hash {
    fn new(initial: Box<dyn State>) -> Box<Self> {
        Box::new(Self { current: initial.copy(), initial })
    }
}

#[unsafe(no_mangle)]
extern "C" fn cilica_crypto_hash_new(algorithm: Algorithm) -> Box<Hash> {
    Hash::new(with_digest!(algorithm, D, M => Box::new(Fixed(D::default())), match algorithm {
        Algorithm::Shake128 => Box::new(Sponge(shake::Shake128::default(), None)),
        _ => Box::new(Sponge(shake::Shake256::default(), None)),
    }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_crypto_hmac_new(key: *const u8, length: usize, algorithm: Algorithm) -> Option<Box<Hash>> {
    let key = unsafe { slice(key, length) };
    Some(Hash::new(with_digest!(algorithm, D, M => Box::new(Fixed(M::new_from_slice(key).ok()?)), return None)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_crypto_hash_update(hash: &mut Hash, bytes: *const u8, length: usize) -> bool {
    hash.current.update(unsafe { slice(bytes, length) });
    true
}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_crypto_hash_read(hash: &mut Hash, output: *mut u8, room: usize, keep_place: bool) -> usize {
    hash.current.read(unsafe { slice_mut(output, room) }, keep_place)
}

#[unsafe(no_mangle)]
extern "C" fn cilica_crypto_hash_reset(hash: &mut Hash) -> bool {
    hash.current = hash.initial.copy();
    true
}

#[unsafe(no_mangle)]
extern "C" fn cilica_crypto_hash_copy(hash: &Hash) -> Box<Hash> {
    Box::new(Hash { initial: hash.initial.copy(), current: hash.current.copy() })
}

#[unsafe(no_mangle)]
extern "C" fn cilica_crypto_hash_free(_: Option<Box<Hash>>) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn cilica_crypto_pbkdf2(
    password: *const u8,
    password_length: usize,
    salt: *const u8,
    salt_length: usize,
    rounds: u32,
    algorithm: Algorithm,
    output: *mut u8,
    length: usize,
) -> bool {
    let (password, salt) = unsafe { (slice(password, password_length), slice(salt, salt_length)) };
    let output = unsafe { slice_mut(output, length) };
    with_digest!(algorithm, D, M => pbkdf2::pbkdf2::<M>(password, salt, rounds, output).is_ok(), false)
}
