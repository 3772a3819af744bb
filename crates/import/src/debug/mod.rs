//! What the PDBs say of the methods that are imported.

mod frames;
mod observers;
mod types;

use std::sync::Arc;

use cilica_cil::pdb::{NamedLocal, Pdb};
use cilica_ir::debug::{DebugInfo, Position};
use cilica_ir::{Program, Site};
use cilica_types::{Assembly, Map, MethodDef};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use frames::{Frame, parameter_names};

use crate::{Debugging, Frontend};

#[derive(Default)]
pub(crate) struct Sources {
    pdbs: Map<Assembly, cilica_cil::Result<Option<&'static Pdb>>>,
    methods: Map<MethodDef, Option<Arc<MethodSource>>>,
    positions: boxcar::Vec<Position>,
}

/// A run of IL. As in .NET's stack traces, the compiler's own code counts as part of the statement before it.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub position: Position,
    pub site: Site,
    pub is_statement: bool,
}

pub(crate) struct MethodSource {
    /// In order of offset, and not empty.
    pub runs: Vec<Run>,
    pub has_several_files: bool,
    pub locals: Vec<NamedLocal<'static>>,
}

impl MethodSource {
    pub fn run_at(&self, offset: u32) -> Option<Run> {
        self.runs[..self.runs.partition_point(|run| run.position.offset <= offset)].last().copied()
    }
}

impl Frontend {
    pub(crate) fn source_of(&self, body: MethodDef) -> Option<Arc<MethodSource>> {
        if self.options.debugging == Debugging::None {
            return None;
        }
        let pdb = self.pdb(body.assembly())?;
        self.sources.methods.entry(body).or_insert_with(|| self.sources.read(pdb, body.row).map(Arc::new)).clone()
    }

    fn pdb(&self, assembly: Assembly) -> Option<&'static Pdb> {
        if assembly.is_framework || self.is_overlay(assembly) {
            return None;
        }
        let open = || Ok(assembly.image.pdb()?.map(|pdb| &*Box::leak(Box::new(pdb))));
        *self.sources.pdbs.entry(assembly).or_insert_with(open).as_ref().ok()?
    }

    /// Why some of the code that was imported has no lines.
    pub fn pdb_warnings(&self) -> Vec<String> {
        let (mut warnings, mut missing) = (Vec::new(), Vec::new());
        for entry in &self.sources.pdbs {
            match entry.value() {
                Ok(Some(_)) => {}
                Ok(None) => missing.push(entry.key().name),
                Err(error) => warnings.push(format!("{} has no source lines: {error}", entry.key())),
            }
        }
        warnings.sort_unstable();
        missing.sort_unstable();
        let missing = missing.join(", ");
        if !missing.is_empty() {
            warnings.push(format!("no source lines for {missing}: no PDB is embedded in the DLL or lies beside it"));
        }
        warnings
    }

    /// The text that was compiled, for those of `paths` where it can be had.
    pub fn source_texts(&self, paths: &[&str]) -> FxHashMap<&'static str, String> {
        let opened =
            self.sources.pdbs.iter().filter_map(|entry| Some((entry.key().name, (*entry.value().as_ref().ok()?)?)));
        let mut pdbs: Vec<_> = opened.collect();
        pdbs.sort_unstable_by_key(|&(name, _)| name);
        let (wanted, mut texts) = (FxHashSet::from_iter(paths.iter().copied()), FxHashMap::default());
        for (_, pdb) in pdbs {
            let documents = pdb.documents().filter(|(path, _)| wanted.contains(path));
            texts.extend(documents.filter_map(|(path, number)| Some((path, pdb.source_text(number)?))));
        }
        texts
    }

    /// What the sites and variables of a bound program stand for.
    pub fn debug_info(&self, program: &Program) -> Option<DebugInfo> {
        let positions = || self.sources.positions.iter().map(|(_, position)| *position).collect();
        let info = || DebugInfo { positions: positions(), types: types::describe(self, program) };
        (self.options.debugging != Debugging::None).then(info)
    }
}

impl Sources {
    /// Opening the PDB has shown that nothing here fails.
    fn read(&self, pdb: &'static Pdb, method_row: u32) -> Option<MethodSource> {
        let mut runs: Vec<Run> = Vec::new();
        for point in pdb.sequence_points(method_row).ok()? {
            let (file, offset) = (point.file, point.offset);
            let position = match (point.start, runs.last()) {
                (Some((line, column)), _) => Position { file, line, column, offset },
                (None, Some(last)) => Position { offset, ..last.position },
                (None, None) => continue,
            };
            runs.push(Run {
                position,
                site: Site::new(self.positions.push(position)),
                is_statement: point.start.is_some(),
            });
        }
        let first = runs.first()?.position.file;
        let has_several_files = runs.iter().any(|run| run.position.file != first);
        Some(MethodSource { runs, has_several_files, locals: pdb.locals(method_row).ok()? })
    }
}
