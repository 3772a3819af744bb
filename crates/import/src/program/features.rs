//! The program's settings, and the properties that `[FeatureSwitchDefinition]` ties to them.

use cilica_cil::{AttributeReader, Table, Token};
use cilica_types::{MethodDef, Result};

use crate::Frontend;

impl Frontend {
    /// A setting that is `true` or `false`. A later one replaces an earlier.
    pub(crate) fn feature(&self, name: &str) -> Option<bool> {
        let (_, value) = self.options.features.iter().rfind(|(own, _)| own == name)?;
        value.to_ascii_lowercase().parse().ok()
    }

    /// The value of a getter whose switch is set.
    pub(super) fn switched(&self, method: MethodDef) -> Result<Option<bool>> {
        if self.options.features.is_empty() || !method.is_static() || !method.name.starts_with("get_") {
            return Ok(None);
        }
        let image = method.assembly().image;
        let properties = image.properties(method.owner.row)?;
        let Some(property) = properties.iter().find(|property| property.getter == Some(method.row)) else {
            return Ok(None);
        };
        let found =
            image.find_attribute(Token::new(Table::Property, property.row), "FeatureSwitchDefinitionAttribute")?;
        let is_boolean = method.signature()?.result.primitive() == Some(cilica_cil::Primitive::Boolean);
        let Some(definition) = found.filter(|_| is_boolean) else { return Ok(None) };
        Ok(AttributeReader::new(definition.value)?.string()?.and_then(|name| self.feature(name)))
    }

    /// What the overlay's `Features.Settings` gives.
    pub(crate) fn settings_text(&self) -> String {
        self.options.features.iter().rev().map(|(name, value)| format!("{name}\0{value}\0")).collect()
    }
}
