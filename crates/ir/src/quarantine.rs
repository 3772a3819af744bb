//! Lets a replay go on past a function that fails to compile, so that one fault does not hide the others.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use crate::Function;

/// The default is switched off: an error is returned, and a panic unwinds.
#[derive(Default)]
pub struct Quarantine(Option<Mutex<Vec<String>>>);

impl Quarantine {
    pub fn switched_on() -> Self {
        Self(Some(Mutex::default()))
    }

    /// Runs one step on one function. `None` means that it failed and was recorded.
    pub fn attempt<T, E: Display>(
        &self,
        name: &dyn Display,
        step: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        let Some(failures) = &self.0 else { return step().map(Some) };
        let cause = match panic::catch_unwind(AssertUnwindSafe(step)) {
            Ok(Ok(result)) => return Ok(Some(result)),
            Ok(Err(error)) => error.to_string(),
            Err(payload) => {
                let text = payload.downcast_ref::<String>().map(String::as_str);
                format!("panic: {}", text.or(payload.downcast_ref().copied()).unwrap_or("no message"))
            }
        };
        let name = name.to_string();
        let failure = if cause.contains(&name) { cause } else { format!("{name}: {cause}") };
        failures.lock().unwrap_or_else(PoisonError::into_inner).push(failure);
        Ok(None)
    }

    /// Changes a function in place. If that panics, the function only traps from then on.
    pub fn transform(&self, name: &dyn Display, function: &mut Function, step: impl FnOnce(&mut Function)) {
        let step = || {
            step(function);
            Ok::<(), std::convert::Infallible>(())
        };
        if self.attempt(name, step) == Ok(None) {
            *function = Function::new(function.signature.clone());
        }
    }

    /// What has failed since this was last asked.
    pub fn take(&self) -> Vec<String> {
        let taken = self.0.as_ref().map(|all| std::mem::take(&mut *all.lock().unwrap_or_else(PoisonError::into_inner)));
        taken.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_are_recorded_and_later_work_goes_on() {
        let quarantine = Quarantine::switched_on();
        assert_eq!(quarantine.attempt(&"F", || Err::<u32, _>("bad type")), Ok(None));
        let mut function = crate::parse("fn(v0: i32) -> i32 {\n return v0\n }").unwrap();
        quarantine.transform(&"G", &mut function, |_| panic!("bad index"));
        assert!(matches!(function.blocks[function.entry()].terminator, crate::Terminator::Unreachable));
        assert_eq!(quarantine.attempt(&"H", || Ok::<_, String>(1)), Ok(Some(1)));
        assert_eq!(quarantine.take(), ["F: bad type", "G: panic: bad index"]);
    }

    #[test]
    fn switched_off_it_passes_errors_on() {
        assert_eq!(Quarantine::default().attempt(&"F", || Err::<u32, _>("bad type")), Err("bad type"));
    }
}
