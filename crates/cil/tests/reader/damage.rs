use cilica_cil::Image;

use crate::{decode_everything, framework_file};

fn small_assembly() -> Vec<u8> {
    std::fs::read(framework_file("System.Runtime.CompilerServices.VisualC.dll")).unwrap()
}

#[test]
fn errors_tell_the_kinds_of_bad_file_apart() {
    let message = |bytes: &[u8]| Image::from_bytes(bytes.to_vec()).unwrap_err().0;
    assert!(message(b"").starts_with("not a PE file"));
    assert!(message(b"\x7fELF").starts_with("not a PE file"));

    let mut bytes = small_assembly();
    assert!(message(&bytes[..1000]).starts_with("damaged"));
    let optional_header = usize::from(u16::from_le_bytes([bytes[0x3c], bytes[0x3d]])) + 24;
    let directories = optional_header + if bytes[optional_header + 1] == 2 { 112 } else { 96 };
    bytes[directories + 14 * 8..][..8].fill(0);
    assert!(message(&bytes).starts_with("native DLL with no CLI header"));

    assert!(Image::open(&framework_file("")).unwrap_err().0.starts_with("cannot read"));
}

#[test]
fn a_truncated_file_is_refused_or_whole() {
    let bytes = small_assembly();
    for length in (0..bytes.len()).step_by(7) {
        // A signature may follow the last section, and is not needed.
        if let Ok(image) = Image::from_bytes(bytes[..length].to_vec()) {
            assert!(decode_everything(&image).is_empty(), "at {length} bytes");
        }
    }
}

#[test]
fn mutations_never_panic() {
    let original = std::fs::read(framework_file("System.Threading.dll")).unwrap();
    let metadata = original.windows(4).position(|window| window == b"BSJB").unwrap();
    let mut random = fastrand::Rng::with_seed(335);
    let (mut refused, mut faulty) = (0, 0);
    for round in 0..1500 {
        let mut bytes = original.clone();
        let (region, count) = match round % 3 {
            0 => (0..1024, 8),
            1 => (metadata..metadata + 256, 2),
            _ => (0..bytes.len(), 300),
        };
        for _ in 0..count {
            bytes[random.usize(region.clone())] = [0, 0xff, random.u8(..)][random.usize(..3)];
        }
        match Image::from_bytes(bytes) {
            Ok(image) => faulty += usize::from(!decode_everything(&image).is_empty()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100 && faulty > 100, "the mutations miss the metadata: {refused} refused, {faulty} faulty");
}
