//! The objects and archives that the user links, and which of their members a program needs.

use cilica_ir::{CONSTRUCTORS, Definition, Program};
use rustc_hash::FxHashMap;

use crate::Error;
use crate::link::{self, Symbols, archive};
use crate::runtime::{self, Object};

struct Member {
    object: Object,
    symbols: Symbols<'static>,
    /// An archive's member is linked only if it is needed.
    is_optional: bool,
}

#[derive(Default)]
pub struct Foreign {
    members: Vec<Member>,
}

impl Foreign {
    /// Takes an object or an archive.
    pub fn add(&mut self, name: &str, bytes: &'static [u8]) -> Result<(), Error> {
        if !archive::is_archive(bytes) {
            return self.add_member(name.into(), bytes, false);
        }
        let damaged = || Error::Object { name: name.into(), problem: "the archive is damaged".into() };
        // rustc puts its metadata in an archive too.
        let mut members = archive::members(bytes).ok_or_else(damaged)?;
        members.retain(|(member, _)| !member.ends_with(".rmeta"));
        members.into_iter().try_for_each(|(member, bytes)| self.add_member(format!("{name}({member})"), bytes, true))
    }

    fn add_member(&mut self, name: String, bytes: &'static [u8], is_optional: bool) -> Result<(), Error> {
        let refuse = |problem: String| Error::Object { name: name.clone(), problem };
        if !bytes.starts_with(b"\0asm") {
            let fix = "it is not a WebAssembly object; compile it with --target=wasm32-wasip1 -c, and without -flto";
            return Err(refuse(fix.into()));
        }
        let symbols = link::symbols(bytes).map_err(|problem| refuse(problem.to_string()))?;
        // A C library's allocator would grow memory behind the collector's back.
        if !(is_optional && symbols.defined.contains(&"malloc")) {
            self.members.push(Member { object: (name.leak(), bytes), symbols, is_optional });
        }
        Ok(())
    }

    /// The names that managed code may bind to, sorted: these objects', and the runtime's C functions.
    pub fn names(&self) -> Vec<&'static str> {
        let own = self.members.iter().flat_map(|member| member.symbols.defined.iter().copied());
        let constructors = (!self.members.is_empty()).then_some(CONSTRUCTORS);
        let mut names: Vec<_> = own.chain(constructors).chain(runtime::c_functions()).collect();
        names.sort_unstable();
        names
    }

    /// Every plain object, and each member that is the first to define a name that is otherwise missing.
    pub fn select(&self, program: &Program) -> Vec<Object> {
        let mut definers = FxHashMap::default();
        for is_optional in [false, true] {
            for (index, member) in self.members.iter().enumerate().filter(|entry| entry.1.is_optional == is_optional) {
                member.symbols.defined.iter().for_each(|&name| _ = definers.entry(name).or_insert(index));
            }
        }
        let definer = |name: &str| definers.get(name).copied().filter(|_| !runtime::defines(name));
        let named = program.definitions.iter().filter(|entry| matches!(entry.1, Definition::Runtime { .. }));
        let mut work: Vec<usize> = named.filter_map(|(symbol, _)| definer(&program.names[symbol])).collect();
        work.extend((0..self.members.len()).filter(|&index| !self.members[index].is_optional));
        let mut taken = vec![false; self.members.len()];
        while let Some(index) = work.pop() {
            if !std::mem::replace(&mut taken[index], true) {
                work.extend(self.members[index].symbols.needed.iter().filter_map(|name| definer(name)));
            }
        }
        self.members.iter().zip(taken).filter(|entry| entry.1).map(|entry| entry.0.object).collect()
    }
}
