//! A hash of a method in which each token counts as what it names, so that renumbering does not change it.

use cilica_cil::{
    ClauseKind, Error, Image, Instr, MethodDefRow, MethodSig, Result, Table, Token, TypeSig, il, signature,
};

use crate::names::type_name;

const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;
const TOKEN_SIZE: usize = 4;

pub fn of_method(image: &Image, method: &MethodDefRow) -> Result<u64> {
    let mut digest = Digest { image, state: FNV_BASIS };
    digest.member_signature(method.signature)?;
    if method.rva != 0 {
        digest.body(method.rva)?;
    }
    Ok(digest.state)
}

/// FNV-1a, since the results are committed and must not vary with a library's version.
struct Digest<'a> {
    image: &'a Image,
    state: u64,
}

impl Digest<'_> {
    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.state = (self.state ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
    }

    fn numbers(&mut self, numbers: &[u32]) {
        numbers.iter().for_each(|number| self.bytes(&number.to_le_bytes()));
    }

    fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
        self.bytes(&[0]);
    }

    fn body(&mut self, rva: u32) -> Result<()> {
        let body = self.image.method_body(rva)?;
        if !body.locals.is_null() {
            self.types(&signature::locals(self.image.stand_alone_sig(body.locals.row())?)?)?;
        }
        let instrs = il::decode(body.code)?;
        for (index, (start, instr)) in instrs.iter().enumerate() {
            let end = instrs.get(index + 1).map_or(body.code.len(), |&(next, _)| next as usize);
            let bytes = &body.code[*start as usize..end];
            if let Instr::LdStr(offset) = *instr {
                self.text(&String::from_utf16_lossy(&self.image.user_string(offset)?));
            } else if let Some(token) = instr.token() {
                self.bytes(&bytes[..bytes.len() - TOKEN_SIZE]);
                self.operand(token)?;
            } else {
                self.bytes(bytes);
            }
        }
        for clause in body.clauses {
            self.numbers(&[clause.protected.start, clause.protected.end, clause.handler.start, clause.handler.end]);
            match clause.kind {
                ClauseKind::Catch(token) => self.any_type(token)?,
                ClauseKind::Filter(start) => self.numbers(&[start]),
                ClauseKind::Finally => self.text("finally"),
                ClauseKind::Fault => self.text("fault"),
            }
        }
        Ok(())
    }

    fn operand(&mut self, mut token: Token) -> Result<()> {
        let image = self.image;
        if token.table() == Some(Table::MethodSpec) {
            let instance = image.method_spec(token.row())?;
            self.types(&signature::instantiation(instance.instantiation)?)?;
            token = instance.method;
        }
        let row = token.row();
        let (owner, name, blob) = match token.table() {
            Some(Table::MethodDef) => {
                let method = image.method_def(row)?;
                (Token::new(Table::TypeDef, image.method_owner(row)?), method.name, method.signature)
            }
            Some(Table::Field) => {
                let field = image.field(row)?;
                (Token::new(Table::TypeDef, image.field_owner(row)?), field.name, field.signature)
            }
            Some(Table::MemberRef) => {
                let member = image.member_ref(row)?;
                (member.parent, member.name, member.signature)
            }
            Some(Table::StandAloneSig) => return self.member_signature(image.stand_alone_sig(row)?),
            _ => return self.any_type(token),
        };
        self.any_type(owner)?;
        // The compiler numbers local functions by their method's place in its class, after a bar.
        self.text(name.split_once('|').map_or(name, |(name, _)| name));
        self.member_signature(blob)
    }

    fn member_signature(&mut self, blob: &[u8]) -> Result<()> {
        if signature::is_field(blob) {
            self.type_signature(&signature::field(blob)?)
        } else {
            self.method_signature(&signature::method(blob)?)
        }
    }

    fn method_signature(&mut self, method: &MethodSig) -> Result<()> {
        self.numbers(&[method.has_this.into(), method.convention.into(), method.generic_count]);
        self.type_signature(&method.result)?;
        self.types(&method.params)
    }

    fn any_type(&mut self, token: Token) -> Result<()> {
        match token.table() {
            Some(Table::TypeSpec) => self.type_signature(&signature::type_spec(self.image.type_spec(token.row())?)?),
            _ => self.named_type(token),
        }
    }

    fn named_type(&mut self, token: Token) -> Result<()> {
        if token.table() != Some(Table::TypeDef) {
            return Err(Error("a reference to a type that System.Private.CoreLib does not define".into()));
        }
        self.text(&type_name(self.image, token.row())?);
        Ok(())
    }

    fn types(&mut self, types: &[TypeSig]) -> Result<()> {
        self.numbers(&[types.len() as u32]);
        types.iter().try_for_each(|ty| self.type_signature(ty))
    }

    fn type_signature(&mut self, ty: &TypeSig) -> Result<()> {
        let (tag, number, element) = match ty {
            TypeSig::Named { token, .. } => return self.named_type(*token),
            TypeSig::Generic(token, arguments) => return self.named_type(*token).and(self.types(arguments)),
            TypeSig::FnPtr(method) => return self.method_signature(method),
            TypeSig::Primitive(primitive) => (primitive.type_name(), 0, None),
            TypeSig::TypeVar(index) => ("!", *index, None),
            TypeSig::MethodVar(index) => ("!!", *index, None),
            TypeSig::Vector(element) => ("[]", 0, Some(element)),
            TypeSig::Array(element, rank) => ("[]", *rank, Some(element)),
            TypeSig::Pointer(element) => ("*", 0, Some(element)),
            TypeSig::ByRef(element) => ("&", 0, Some(element)),
            TypeSig::Pinned(element) => ("pinned", 0, Some(element)),
        };
        self.text(tag);
        self.numbers(&[number]);
        element.map_or(Ok(()), |element| self.type_signature(element))
    }
}
