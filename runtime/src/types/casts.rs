//! Assignability, by ECMA-335 I.8.7.

use super::Type;
use super::category::{ARRAY, CLASS, ENUM, INTERFACE, NULLABLE, PRIMITIVE, VECTOR};
use crate::memory::{Global, set_word, word};

const COVARIANT: u32 = 1;
const CONTRAVARIANT: u32 = 2;
const ELEMENT_TYPE_CLASS: u8 = 0x12;
const CACHE_BITS: u32 = 10;

/// Pairs `from, to + answer` for the questions that [`by_structure`] answers.
static CACHE: Global<[u64; 1 << CACHE_BITS]> = Global::new([0; _]);

/// The questions being answered. With contravariance one can depend on itself, and is then false.
struct Question<'a> {
    from: Type,
    to: Type,
    outer: Option<&'a Question<'a>>,
}

#[unsafe(no_mangle)]
extern "C" fn cilica_is_assignable(from: Type, to: Type) -> bool {
    by_name(from, to).unwrap_or_else(|| cached(from, to))
}

/// The answer, if identity, inheritance or an implemented interface settles it.
#[inline(always)]
fn by_name(from: Type, to: Type) -> Option<bool> {
    if from == to {
        return Some(true);
    }
    match to.category() {
        INTERFACE if from.interfaces().any(|interface| interface == to) => Some(true),
        INTERFACE => (!to.has_variance() && from.category() != VECTOR).then_some(false),
        CLASS => {
            let mut ancestor = from;
            while let Some(parent) = ancestor.parent() {
                if parent == to {
                    return Some(true);
                }
                ancestor = parent;
            }
            if from.category() == INTERFACE {
                return Some(to.parent().is_none() && is_reference(to));
            }
            (!to.has_variance()).then_some(false)
        }
        ARRAY | VECTOR => (!matches!(from.category(), ARRAY | VECTOR)).then_some(false),
        NULLABLE => Some(to.related() == from),
        _ => Some(false),
    }
}

#[inline(never)]
fn cached(from: Type, to: Type) -> bool {
    let hash = (from.0.rotate_left(15) ^ to.0).wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS);
    let entry = CACHE.address() + hash * 8;
    if word(entry, 0) != from.0 || word(entry, 1) & !1 != to.0 {
        let answer = by_structure(&Question { from, to, outer: None });
        set_word(entry, 0, from.0);
        set_word(entry, 1, to.0 | u32::from(answer));
    }
    word(entry, 1) & 1 != 0
}

#[inline(never)]
fn by_structure(question: &Question) -> bool {
    let Question { from, to, .. } = *question;
    if matches!(to.category(), ARRAY | VECTOR) {
        let has_shape = from.rank() == to.rank() && (to.category() == ARRAY || from.category() == VECTOR);
        return has_shape && is_element_compatible(from.related(), to.related(), question);
    }
    if from.category() == VECTOR {
        // A vector's generic interfaces follow the rule for arrays, whatever variance they declare.
        return to.argument_count() == 1
            && from.interfaces().any(|interface| interface.info() == to.info())
            && is_element_compatible(from.related(), to.argument(0).0, question);
    }
    is_variant_of(from, to, question) || from.interfaces().any(|interface| is_variant_of(interface, to, question))
}

fn is_variant_of(from: Type, to: Type, question: &Question) -> bool {
    from.info() == to.info()
        && from.argument_count() == to.argument_count()
        && (0..to.argument_count()).all(|index| {
            let (have, _) = from.argument(index);
            let (want, variance) = to.argument(index);
            have == want
                || (variance == COVARIANT && is_reference_to(have, want, question))
                || (variance == CONTRAVARIANT && is_reference_to(want, have, question))
        })
}

fn is_element_compatible(from: Type, to: Type, question: &Question) -> bool {
    from == to || is_reference_to(from, to, question) || reduced(from).is_some_and(|from| Some(from) == reduced(to))
}

/// Whether `from` is a reference type that is assignable to `to`.
#[inline(never)]
fn is_reference_to(from: Type, to: Type, outer: &Question) -> bool {
    is_reference(from)
        && by_name(from, to).unwrap_or_else(|| {
            let mut open = core::iter::successors(Some(outer), |question| question.outer);
            !open.any(|question| question.from == from && question.to == to)
                && by_structure(&Question { from, to, outer: Some(outer) })
        })
}

fn is_reference(ty: Type) -> bool {
    // Pointers and byrefs have the category of a class, but not its element type.
    matches!(ty.category(), ARRAY | VECTOR | INTERFACE) || ty.element_type() == ELEMENT_TYPE_CLASS
}

/// The element type of a primitive or enum, with each unsigned integer taken as the signed one before it.
fn reduced(ty: Type) -> Option<u8> {
    matches!(ty.category(), PRIMITIVE | ENUM).then(|| match ty.element_type() {
        unsigned @ (0x05 | 0x07 | 0x09 | 0x0b | 0x19) => unsigned - 1,
        other => other,
    })
}
