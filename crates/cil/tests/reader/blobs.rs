use cilica_cil::{AttributeReader, BinaryOp, Comparison, Instr, Primitive, Table, Token, TypeSig, il, signature};

const INT32: TypeSig = TypeSig::Primitive(Primitive::I4);

#[test]
fn a_generic_method_signature() {
    // instance !!0[] M<T>(ref TypeRef(0x1000)<int32>, int32[0...,0...])
    let blob = [0x30, 1, 2, 0x1d, 0x1e, 0, 0x10, 0x15, 0x11, 0xc0, 0, 0x40, 1, 1, 8, 0x14, 8, 2, 0, 2, 0, 0];
    let method = signature::method(&blob).unwrap();
    assert_eq!((method.has_this, method.generic_count, method.modifiers), (true, 1, 0));
    assert_eq!(method.result, TypeSig::Vector(Box::new(TypeSig::MethodVar(0))));
    let generic = TypeSig::Generic(Token::new(Table::TypeRef, 0x1000), vec![INT32]);
    assert_eq!(method.params, [TypeSig::ByRef(Box::new(generic)), TypeSig::Array(Box::new(INT32), 2)]);
    assert!((0..blob.len()).all(|length| signature::method(&blob[..length]).is_err()));
}

#[test]
fn modifiers_count_by_position_and_not_by_token() {
    let modifiers = |blob: &[u8]| signature::method(blob).unwrap().modifiers;
    let on_result = modifiers(&[0, 1, 0x1f, 5, 1, 8]);
    assert_ne!(on_result, 0);
    assert_eq!(on_result, modifiers(&[0, 1, 0x1f, 9, 1, 8]));
    assert_ne!(on_result, modifiers(&[0, 1, 1, 0x1f, 5, 8]));
    assert_ne!(on_result, modifiers(&[0, 1, 0x1f, 5, 0x20, 5, 1, 8]));
}

#[test]
fn nesting_and_counts_are_bounded() {
    let nested = |depth| signature::type_spec(&[vec![0x1d; depth], vec![8]].concat());
    assert!(nested(128).is_ok());
    assert!(nested(1_000_000).unwrap_err().0.contains("nested more than 128"));
    assert!(signature::type_spec(&[0x1b, 0, 0].repeat(100_000)).is_err());
    assert!(signature::locals(&[7, 0xdf, 0xff, 0xff, 0xff, 8]).is_err());
    assert!(il::decode(&[0x45, 0xff, 0xff, 0xff, 0xff]).is_err());
}

#[test]
fn short_forms_are_normalised_and_targets_absolute() {
    let code = [
        0x03, 0xfe, 0x09, 1, 0, 0x15, 0x1f, 0x80, 0x20, 8, 0, 0, 0, 0x33, 0xf1, 0x45, 2, 0, 0, 0, 0xe5, 0xff, 0xff,
        0xff, 1, 0, 0, 0, 0xd9, 0x86, 0x2a,
    ];
    let expected = [
        (0, Instr::LdArg(1)),
        (1, Instr::LdArg(1)),
        (5, Instr::LdcI4(-1)),
        (6, Instr::LdcI4(-128)),
        (8, Instr::LdcI4Long(8)),
        (13, Instr::BrCompare(Comparison::NeUn, 0)),
        (15, Instr::Switch([1, 29].into())),
        (28, Instr::Binary(BinaryOp::MulOvfUn)),
        (29, Instr::ConvOvf { to: Primitive::U1, unsigned_source: true }),
        (30, Instr::Ret),
    ];
    assert_eq!(il::decode(&code).unwrap(), expected);
}

#[test]
fn invalid_il_is_refused() {
    let into_an_operand = [0x2b, 0xff];
    let (before_the_start, past_the_end) = ([0x2b, 0x80], [0x2b, 0]);
    for code in [
        &into_an_operand[..],
        &before_the_start,
        &past_the_end,
        &[0x24],
        &[0xfe, 0x08],
        &[0x28, 1],
        &[0x72, 1, 0, 0, 6],
    ] {
        assert!(il::decode(code).is_err(), "{code:x?}");
    }
}

#[test]
fn attribute_arguments_are_read_in_order() {
    let mut reader = AttributeReader::new(&[1, 0, 0xff, 2, b'h', b'i', 0xfe, 0xff, 0xff, 0xff, 1, 0, 0, 0, 7]).unwrap();
    assert_eq!((reader.string(), reader.string()), (Ok(None), Ok(Some("hi"))));
    assert_eq!((reader.i32(), reader.bytes()), (Ok(-2), Ok(&[7][..])));
    assert!(reader.u8().is_err());
    assert!(AttributeReader::new(&[2, 0]).is_err());
}
