//! Accounts for each runtime call and P/Invoke of the framework.

mod graph;

use cilica_cil::Table;
use cilica_import::{Binding, Frontend};
use cilica_types::{Assembly, MethodDef, Result};
use rayon::prelude::*;

use crate::session::Session;
use crate::{Error, Inputs, Options};

const REASONS: &str = include_str!("reasons.txt");
const INTERNAL_CALL: u16 = 0x1000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Implemented,
    /// The public API no longer leads to it, mostly because the overlay replaces its callers.
    Unreachable,
    /// It throws, for a reason. `through` is a public method that may lead to it.
    Unsupported {
        reason: &'static str,
        through: String,
    },
    Unknown {
        through: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExternalCall {
    pub assembly: &'static str,
    /// A P/Invoke's entry point, or a runtime call's type and name.
    pub name: String,
    pub verdict: Verdict,
}

/// The calls of these assemblies of the framework, in order. `inputs.main` may be any assembly.
pub fn audit(inputs: &Inputs, assemblies: &[String]) -> std::result::Result<Vec<ExternalCall>, Error> {
    Session::open(inputs, true, &Options::default(), &|_, _| {}, |Session { front, .. }| {
        let audit_named = |name: &String| audit_assembly(front, front.universe.load(name, "the audit")?);
        let mut calls = assemblies.par_iter().map(audit_named).collect::<Result<Vec<_>>>()?.concat();
        calls.sort();
        calls.dedup();
        Ok(calls)
    })
}

fn audit_assembly(front: &Frontend, assembly: Assembly) -> Result<Vec<ExternalCall>> {
    let mut externs: Vec<(MethodDef, String)> = Vec::new();
    for row in 1..=assembly.image.rows(Table::MethodDef) {
        if let Some(import) = assembly.image.impl_map(row)? {
            externs.push((assembly.method_def(row)?, import.name.into()));
        } else if assembly.image.method_def(row)?.impl_flags & INTERNAL_CALL != 0 {
            let method = assembly.method_def(row)?;
            externs.push((method, format!("{}::{}", method.owner.name, method.name)));
        }
    }
    if externs.is_empty() {
        return Ok(Vec::new());
    }
    let origins = graph::reach(front, assembly)?;
    let judge = |(method, name): (MethodDef, String)| {
        let through = origins.get(&method).map(|origin| format!("{}::{}", origin.owner, origin.name));
        let verdict = match (front.binding(method)?, through, reason_for(assembly.name, &name)) {
            // The importer calls `String.Ctor` for these.
            _ if name == "String::.ctor" => Verdict::Implemented,
            (Binding::Unsupported(_), None, _) => Verdict::Unreachable,
            (Binding::Unsupported(_), Some(through), Some(reason)) => Verdict::Unsupported { reason, through },
            (Binding::Unsupported(_), Some(through), None) => Verdict::Unknown { through },
            _ => Verdict::Implemented,
        };
        Ok(ExternalCall { assembly: assembly.name, name, verdict })
    };
    externs.into_iter().map(judge).collect()
}

/// Each paragraph of `reasons.txt` is a reason, and then the assemblies and the starts of names that it covers.
fn reason_for(assembly: &str, name: &str) -> Option<&'static str> {
    let mut paragraphs = REASONS.split("\n\n").filter_map(|paragraph| paragraph.split_once('\n'));
    let covers = |word: &str| word == assembly || name.starts_with(word);
    paragraphs.find(|(_, words)| words.split_whitespace().any(covers)).map(|(reason, _)| reason)
}
