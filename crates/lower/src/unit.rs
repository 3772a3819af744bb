//! Runs steps on one function, verifying and dumping after each.

use cilica_ir::{EntityRef, Function, SecondaryMap, Symbol, verify};

use crate::Options;

pub type Names<'a> = &'a dyn Fn(Symbol) -> String;

pub struct Unit<'a> {
    pub symbol: Symbol,
    pub name: &'a str,
    pub function: &'a mut Function,
    names: &'a SecondaryMap<Symbol, String>,
    verify: bool,
    /// If the function is being dumped, the text that was printed last.
    dumped: Option<String>,
}

impl<'a> Unit<'a> {
    pub fn new(
        symbol: Symbol,
        function: &'a mut Function,
        names: &'a SecondaryMap<Symbol, String>,
        options: &Options,
    ) -> Self {
        let name = &names[symbol];
        let dumped = options.dump.filter(|part| name.contains(part)).map(|_| String::new());
        Self { symbol, name, function, names, verify: options.verify, dumped }
    }

    pub fn index(&self) -> usize {
        self.symbol.index()
    }

    pub fn failure(&self, step: &str, error: &str) -> String {
        format!("cannot lower {} ({step}): {error}", self.name)
    }

    pub fn step<T>(&mut self, step: &str, run: impl FnOnce(&mut Function) -> Result<T, String>) -> Result<T, String> {
        let result = run(self.function).map_err(|error| self.failure(step, &error))?;
        if let Some(last) = &mut self.dumped {
            let text = self.function.display(&|symbol| self.names[symbol].clone());
            if text != *last {
                eprintln!("// {}, lowering: {step}\n{text}", self.name);
                *last = text;
            }
        }
        if self.verify {
            verify(self.function).map_err(|error| self.failure(step, &error))?;
        }
        Ok(result)
    }

    /// A step that cannot fail.
    pub fn pass(&mut self, step: &str, run: impl FnOnce(&mut Function)) -> Result<(), String> {
        self.step(step, |function| {
            run(function);
            Ok(())
        })
    }

    /// Adds to the dump.
    pub fn note(&self, text: impl FnOnce(&Function, Names) -> String) {
        if self.dumped.is_some() {
            eprint!("{}", text(self.function, &|symbol| self.names[symbol].clone()));
        }
    }
}
