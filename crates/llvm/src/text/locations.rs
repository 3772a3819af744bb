//! Under `-g`, the metadata from which LLVM makes a module's line tables.

use std::fmt::Write;

use cilica_ir::debug::Position;
use cilica_ir::{Callee, Definition, Function, Op, Program, Symbol};
use rustc_hash::FxHashMap;

use crate::partition::Module;

/// The names below this are the branch weights' and the alias classes'.
const FIRST: usize = 1 << 30;

/// A node's number.
pub type Node = usize;

#[derive(Default)]
pub struct Locations {
    nodes: Vec<String>,
    numbers: FxHashMap<String, Node>,
    unit: Option<Node>,
    /// The first position in each function that has any.
    starts: FxHashMap<Symbol, Position>,
}

impl Locations {
    pub fn new(program: &Program, module: &Module) -> Self {
        let Some(info) = &program.debug else { return Self::default() };
        let start = |symbol: Symbol| {
            let Definition::Function(function) = &program.definitions[symbol] else { return None };
            let mut insts = function.blocks.values().flat_map(|block| &block.insts);
            Some((symbol, insts.find_map(|&inst| info.position(function.values[inst].site))?))
        };
        Self { starts: module.functions.iter().filter_map(|&(symbol, _)| start(symbol)).collect(), ..Self::default() }
    }

    fn add(&mut self, text: String) -> Node {
        self.nodes.push(text);
        FIRST + self.nodes.len() - 1
    }

    fn intern(&mut self, text: String) -> Node {
        let node = self.numbers.get(&text).copied().unwrap_or_else(|| self.add(text.clone()));
        *self.numbers.entry(text).or_insert(node)
    }

    fn file(&mut self, path: &str) -> Node {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b" /._-".contains(&byte);
        let escape = |byte: u8| if is_plain(byte) { char::from(byte).into() } else { format!("\\{byte:02X}") };
        self.intern(format!("!DIFile(filename: \"{}\", directory: \"\")", path.bytes().map(escape).collect::<String>()))
    }

    /// The scope of a function that has lines, or may get some by inlining. The linker names it.
    pub fn subprogram(&mut self, symbol: Symbol, function: &Function) -> Option<Node> {
        let insts = function.blocks.values().flat_map(|block| &block.insts).take_while(|_| !self.starts.is_empty());
        let callees = insts.filter_map(|&inst| match function.op(inst) {
            Op::Call(call) if let Callee::Direct(callee) = call.callee => Some(callee),
            _ => None,
        });
        let start = *[symbol].into_iter().chain(callees).find_map(|own| self.starts.get(&own))?;
        let (file, line) = (self.file(start.file), start.line);
        let unit = format!(
            "distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !{file}, emissionKind: LineTablesOnly)"
        );
        let unit = self.unit.unwrap_or_else(|| self.add(unit));
        self.unit = Some(unit);
        let ty = self.intern("!DISubroutineType(types: !{})".into());
        Some(self.add(format!(
            "distinct !DISubprogram(name: \"method\", file: !{file}, line: {line}, scopeLine: {line}, type: !{ty}, \
             spFlags: DISPFlagDefinition, unit: !{unit})"
        )))
    }

    pub fn location(&mut self, subprogram: Node, position: Option<Position>) -> Node {
        let Some(Position { file, line, column, .. }) = position else {
            return self.intern(format!("!DILocation(line: 0, scope: !{subprogram})"));
        };
        let file = self.file(file);
        let scope = self.intern(format!("!DILexicalBlockFile(scope: !{subprogram}, file: !{file}, discriminator: 0)"));
        self.intern(format!("!DILocation(line: {line}, column: {}, scope: !{scope})", column.min(u16::MAX.into())))
    }

    pub fn write(mut self, text: &mut String) {
        let Some(unit) = self.unit else { return };
        let version = self.add("!{i32 2, !\"Debug Info Version\", i32 3}".into());
        *text += &format!("\n!llvm.dbg.cu = !{{!{unit}}}\n!llvm.module.flags = !{{!{version}}}\n");
        for (number, node) in (FIRST..).zip(&self.nodes) {
            writeln!(text, "!{number} = {node}").expect("a string takes any text");
        }
    }
}
