//! Runs the pipeline on one function, and disables, dumps, verifies, stresses and bisects its passes.

use cilica_ir::{Function, Symbol};

use crate::bisect::{self, Bisect, hash_name};
use crate::pipeline::{FINISH, GROW, Pass, PassSet, SIMPLIFY, Step};
use crate::unit::{Phase, Unit, mix};
use crate::{World, compact, inline};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub for_size: bool,
    /// Names from [`crate::optional_passes`]. Others belong to later phases, and are ignored.
    pub disabled: Vec<String>,
    /// A seed that randomises inlining, promotion and the choice of passes.
    pub stress: Option<u64>,
    /// Verifies the IR after each pass.
    pub verify: bool,
    /// Prints the IR to stderr after each pass that changes it, for methods whose name contains this.
    pub dump: Option<String>,
}

/// Shared by all threads. It holds the cache of prepared inlinees.
pub struct Optimizer<'a> {
    pub(crate) world: &'a dyn World,
    pub(crate) options: Options,
    pub(crate) enabled: PassSet,
    pub(crate) inlinees: inline::Cache,
    bisect: Result<Option<Bisect>, String>,
}

impl<'a> Optimizer<'a> {
    pub fn new(world: &'a dyn World, options: Options) -> Self {
        let enabled = PassSet::matching(|pass| !options.disabled.iter().any(|name| name == pass.name()));
        let bisect = std::env::var(bisect::VARIABLE).ok().map(|text| Bisect::parse(&text)).transpose();
        Self { world, options, enabled, inlinees: inline::Cache::default(), bisect }
    }

    /// The result has no unreachable block, unlisted value or unused local. An error names the method and the pass.
    pub fn optimize(&self, method: Symbol, function: Function) -> Result<Function, String> {
        let mut driver = Driver::new(Unit::new(self, method, function, Phase::Growing))?;
        if let Some(bisect) = self.bisect.clone()? {
            let name = self.world.name(method);
            let allowance = bisect.allowance(&name);
            if allowance.is_some() {
                eprintln!("bisect: {:064b} {name}", hash_name(&name));
            }
            driver.allowance = allowance.unwrap_or(0);
        }
        driver.step(&GROW)?;
        driver.unit.phase = Phase::Finishing;
        driver.step(&FINISH)?;
        driver.finish()
    }

    /// Imports a method and optimises it for copying into callers whose arguments have these classes.
    pub(crate) fn optimize_inlinee(&self, method: Symbol, classes: &inline::Classes) -> Result<Function, String> {
        let mut body = self.world.body(method);
        for &(index, class) in classes {
            let param = body.params()[index as usize];
            body.values[param].class = Some(class);
        }
        let mut driver = Driver::new(Unit::new(self, method, body, Phase::Inlinee))?;
        // Only the program's own methods ask for classes, and this will be part of one.
        driver.unit.facts.is_own |= !classes.is_empty();
        driver.step(&GROW)?;
        driver.step(&Step::Tidy)?;
        driver.finish()
    }
}

struct Driver<'a> {
    unit: Unit<'a>,
    /// Something has changed since `SIMPLIFY` last began.
    untidy: bool,
    /// How many more passes may run.
    allowance: u32,
    /// What was last printed, if this method is being dumped.
    dumped: Option<String>,
}

impl<'a> Driver<'a> {
    fn new(mut unit: Unit<'a>) -> Result<Self, String> {
        let options = &unit.optimizer.options;
        if let Some(seed) = options.stress {
            unit.stress = Some(mix(seed) ^ hash_name(&unit.world.name(unit.method)));
            unit.enabled = PassSet::matching(|pass| unit.is_enabled(pass) && !unit.by_chance(8));
        }
        let dumps = options.dump.as_ref().is_some_and(|text| unit.world.name(unit.method).contains(text));
        let mut driver = Self { unit, untidy: true, allowance: u32::MAX, dumped: dumps.then(String::new) };
        driver.inspect("import")?;
        Ok(driver)
    }

    fn finish(mut self) -> Result<Function, String> {
        compact::run(&mut self.unit);
        self.inspect("compact")?;
        Ok(self.unit.function)
    }

    fn step(&mut self, step: &Step) -> Result<bool, String> {
        match *step {
            Step::Run(pass) => self.pass(pass),
            Step::All(steps) => steps.iter().try_fold(false, |changed, step| Ok(changed | self.step(step)?)),
            Step::Tidy => {
                let untidy = std::mem::take(&mut self.untidy);
                if untidy {
                    self.step(&SIMPLIFY)?;
                }
                Ok(untidy)
            }
            Step::Repeat(limit, steps) => {
                let mut rounds = 0;
                while rounds < limit && self.step(&Step::All(steps))? {
                    rounds += 1;
                }
                Ok(rounds > 0)
            }
            Step::Then(first, second) => {
                let changed = self.step(first)?;
                if changed {
                    self.step(second)?;
                }
                Ok(changed)
            }
        }
    }

    fn pass(&mut self, pass: Pass) -> Result<bool, String> {
        let Some(run) = pass.run().filter(|_| self.unit.is_enabled(pass) && self.allowance > 0) else {
            return Ok(false);
        };
        self.allowance -= 1;
        if self.allowance == 0 {
            eprintln!("bisect: the last pass for {} is {}", self.name(), pass.name());
        }
        let changed = run(&mut self.unit);
        self.untidy |= changed;
        if let Some(failure) = self.unit.failure.take() {
            return Err(failure);
        }
        self.inspect(pass.name())?;
        Ok(changed)
    }

    fn name(&self) -> String {
        let role = if self.unit.phase == Phase::Inlinee { " (as an inlinee)" } else { "" };
        format!("{}{role}", self.unit.world.name(self.unit.method))
    }

    fn inspect(&mut self, pass: &str) -> Result<(), String> {
        let unit = &self.unit;
        if let Some(previous) = &self.dumped {
            let text = unit.function.display(&|symbol| unit.world.name(symbol)).to_string();
            if text != *previous {
                eprintln!("; {} after {pass}\n{text}", self.name());
                self.dumped = Some(text);
            }
        }
        if unit.optimizer.options.verify {
            cilica_ir::verify(&unit.function)
                .map_err(|error| format!("invalid IR in {} after {pass}: {error}", self.name()))?;
        }
        Ok(())
    }
}
