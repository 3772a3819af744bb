//! Tokens and signatures as text.

use anyhow::{Result, bail};
use cilica_cil::{Image, MethodSig, Table, Token, TypeSig, signature};

#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub image: &'a Image,
    depth: u32,
}

impl<'a> Names<'a> {
    pub fn new(image: &'a Image) -> Self {
        Names { image, depth: 0 }
    }

    pub fn token(self, token: Token) -> Result<String> {
        if self.depth > signature::MAX_NESTING {
            bail!("{token} is defined in terms of itself");
        }
        let inner = Names { depth: self.depth + 1, ..self };
        let (image, row) = (self.image, token.row());
        let type_def = |row| inner.token(Token::new(Table::TypeDef, row));
        Ok(match token.table() {
            Some(Table::TypeDef) => {
                let ty = image.type_def(row)?;
                match image.enclosing_type(row)? {
                    Some(outer) => format!("{}+{}", type_def(outer)?, ty.name),
                    None => qualified(ty.namespace, ty.name),
                }
            }
            Some(Table::TypeRef) => {
                let ty = image.type_ref(row)?;
                match ty.scope.table() {
                    Some(Table::TypeRef) => format!("{}+{}", inner.token(ty.scope)?, ty.name),
                    _ => qualified(ty.namespace, ty.name),
                }
            }
            Some(Table::TypeSpec) => inner.ty(&signature::type_spec(image.type_spec(row)?)?)?,
            Some(Table::Field) => {
                let field = image.field(row)?;
                inner.member(&format!("{}::{}", type_def(image.field_owner(row)?)?, field.name), field.signature)?
            }
            Some(Table::MethodDef | Table::MemberRef) => inner.reference(token, "")?,
            Some(Table::MethodSpec) => {
                let spec = image.method_spec(row)?;
                let arguments = inner.list(&signature::instantiation(spec.instantiation)?)?;
                inner.reference(spec.method, &format!("<{arguments}>"))?
            }
            Some(Table::StandAloneSig) => inner.member("*", image.stand_alone_sig(row)?)?,
            _ => token.to_string(),
        })
    }

    fn reference(self, token: Token, arguments: &str) -> Result<String> {
        let (owner, name, blob) = if token.table() == Some(Table::MethodDef) {
            let method = self.image.method_def(token.row())?;
            (Token::new(Table::TypeDef, self.image.method_owner(token.row())?), method.name, method.signature)
        } else {
            let member = self.image.member_ref(token.row())?;
            (member.parent, member.name, member.signature)
        };
        self.member(&format!("{}::{name}{arguments}", self.token(owner)?), blob)
    }

    /// A field or a method, by the kind of its signature.
    pub fn member(self, name: &str, blob: &[u8]) -> Result<String> {
        if signature::is_field(blob) {
            return Ok(format!("{} {name}", self.ty(&signature::field(blob)?)?));
        }
        self.method(name, &signature::method(blob)?, &[])
    }

    pub fn method(self, name: &str, method: &MethodSig, param_names: &[&str]) -> Result<String> {
        let mut params = Vec::new();
        for (index, ty) in method.params.iter().enumerate() {
            params.push(format!("{} {}", self.ty(ty)?, param_names.get(index).unwrap_or(&"")).trim_end().to_owned());
        }
        let this = if method.has_this { "instance " } else { "" };
        Ok(format!("{this}{} {name}({})", self.ty(&method.result)?, params.join(", ")))
    }

    fn list(self, types: &[TypeSig]) -> Result<String> {
        Ok(types.iter().map(|ty| self.ty(ty)).collect::<Result<Vec<_>>>()?.join(", "))
    }

    pub fn ty(self, ty: &TypeSig) -> Result<String> {
        Ok(match ty {
            TypeSig::Primitive(primitive) => primitive.type_name().to_owned(),
            TypeSig::Named { token, .. } => self.token(*token)?,
            TypeSig::Generic(token, arguments) => format!("{}<{}>", self.token(*token)?, self.list(arguments)?),
            TypeSig::TypeVar(index) => format!("!{index}"),
            TypeSig::MethodVar(index) => format!("!!{index}"),
            TypeSig::Vector(element) => format!("{}[]", self.ty(element)?),
            TypeSig::Array(element, 1) => format!("{}[*]", self.ty(element)?),
            TypeSig::Array(element, rank) => format!("{}[{}]", self.ty(element)?, ",".repeat(*rank as usize - 1)),
            TypeSig::Pointer(target) => format!("{}*", self.ty(target)?),
            TypeSig::ByRef(target) => format!("{}&", self.ty(target)?),
            TypeSig::FnPtr(method) => format!("method {}", self.method("*", method, &[])?),
            TypeSig::Pinned(target) => format!("{} pinned", self.ty(target)?),
        })
    }
}

fn qualified(namespace: &str, name: &str) -> String {
    if namespace.is_empty() { name.to_owned() } else { format!("{namespace}.{name}") }
}
