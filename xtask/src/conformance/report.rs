//! Verdicts, the file that keeps them, and their summary by cause.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use cilica_sdk::files;

const EXAMPLES_SHOWN: usize = 3;
const PROGRESS_INTERVAL: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It says nothing about cilica.
    Skipped,
    Passed,
    /// It exits with the passing code, but prints something else than under `dotnet`.
    Differs,
    Failed,
}

const STATUSES: [Status; 4] = [Status::Skipped, Status::Passed, Status::Differs, Status::Failed];

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["skipped", "passed", "differs", "failed"][*self as usize])
    }
}

pub struct Verdict {
    pub status: Status,
    pub cause: String,
    /// The folder with its outputs.
    pub files: String,
}

impl FromStr for Verdict {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let [status, cause, files] = text.split('\t').collect::<Vec<_>>()[..] else { bail!("not a verdict: {text}") };
        let status = STATUSES.into_iter().find(|known| known.to_string() == status).context("unknown status")?;
        Ok(Self { status, cause: cause.into(), files: files.into() })
    }
}

pub struct Report {
    verdicts: BTreeMap<String, Verdict>,
    /// Lines are added as the run goes, and a test's last line counts.
    file: Option<(PathBuf, File)>,
    recorded: usize,
}

impl Report {
    pub fn open(path: Option<&Path>, keep: bool) -> Result<Self> {
        let mut report = Self { verdicts: BTreeMap::new(), file: None, recorded: 0 };
        let Some(path) = path else { return Ok(report) };
        if keep && path.exists() {
            // A run that was killed may have left half a line.
            let parse = |line: &str| line.split_once('\t').and_then(|(name, v)| Some((name.into(), v.parse().ok()?)));
            report.verdicts.extend(fs::read_to_string(path)?.lines().filter_map(parse));
        }
        report.save(path)?;
        report.file = Some((path.to_owned(), File::options().append(true).open(path)?));
        Ok(report)
    }

    pub fn has_passed(&self, name: &str) -> bool {
        self.verdicts.get(name).is_some_and(|verdict| verdict.status == Status::Passed)
    }

    pub fn record(&mut self, name: &str, verdict: Verdict) -> Result<()> {
        if let Some((_, file)) = &mut self.file {
            file.write_all(line(name, &verdict).as_bytes())?;
        }
        self.verdicts.insert(name.into(), verdict);
        self.recorded += 1;
        if self.recorded.is_multiple_of(PROGRESS_INTERVAL) {
            eprintln!("{}", self.totals());
        }
        Ok(())
    }

    /// Prints the summary, and fails if any test did.
    pub fn conclude(self) -> Result<()> {
        if let Some((path, _)) = &self.file {
            self.save(path)?;
        }
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (name, verdict) in self.verdicts.iter().filter(|(_, verdict)| verdict.status != Status::Passed) {
            groups.entry((verdict.status, kind_of(&verdict.cause))).or_default().push((name, verdict));
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        groups.sort_by_key(|((status, _), tests)| (*status, tests.len()));
        for ((status, _), tests) in groups {
            println!("{} {status}: {}", tests.len(), tests[0].1.cause);
            for (name, verdict) in tests.iter().take(EXAMPLES_SHOWN) {
                println!("    {name} {}", verdict.files);
            }
        }
        println!("{}", self.totals());
        ensure!(self.count(Status::Failed) == 0, "some tests failed");
        Ok(())
    }

    fn save(&self, path: &Path) -> Result<()> {
        let text: String = self.verdicts.iter().map(|(name, verdict)| line(name, verdict)).collect();
        files::write_atomically(path, text.as_bytes())
    }

    fn count(&self, status: Status) -> usize {
        self.verdicts.values().filter(|verdict| verdict.status == status).count()
    }

    fn totals(&self) -> String {
        STATUSES.map(|status| format!("{status}: {}", self.count(status))).join(", ")
    }
}

fn line(name: &str, Verdict { status, cause, files }: &Verdict) -> String {
    format!("{name}\t{status}\t{cause}\t{files}\n")
}

/// A cause without what is particular to one test: numbers, paths, members and quoted names.
fn kind_of(cause: &str) -> String {
    let is_particular =
        |word: &&str| !word.starts_with("System.") && word.contains(|c: char| c.is_ascii_digit() || "/'(".contains(c));
    cause.split(' ').filter(|word| !is_particular(word)).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_grouped_without_its_names() {
        assert_eq!(kind_of("A::B() has no field 'x' at 12"), kind_of("C::D(int) has no field 'y' at 7"));
        assert_ne!(kind_of("System.OverflowException: no"), kind_of("System.InvalidCastException: no"));
    }

    #[test]
    fn a_run_that_was_cut_short_is_resumed() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "a\tfailed\twhy\t\nb\tfailed\twhy\t\na\tpassed\t\t\nc\tpassed").unwrap();
        let report = Report::open(Some(file.path()), true).unwrap();
        assert_eq!(["a", "b", "c"].map(|name| report.has_passed(name)), [true, false, false]);
        assert!(report.conclude().is_err());
    }
}
