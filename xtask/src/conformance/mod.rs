//! `cargo xtask conformance DIR`: compares a folder of `.cs` and `.il` tests with `dotnet`. See docs/testing.md.

mod assemble;
mod child;
mod judge;
mod project;
mod report;
mod suite;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use judge::Bench;
use project::Project;
use report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of tests: projects, and .cs and .il files that no project names
    folder: PathBuf,
    /// Run only the tests whose names contain one of these
    names: Vec<String>,
    /// Leave out the tests whose names contain this
    #[arg(long, value_name = "NAME")]
    skip: Vec<String>,
    /// Run this many tests, chosen by the seed
    #[arg(long, value_name = "COUNT")]
    sample: Option<usize>,
    /// Sets the order of the tests, and so the sample
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Count only the tests that exit with this code under dotnet
    #[arg(long, value_name = "CODE")]
    passing_code: Option<i32>,
    /// Set a property that projects read
    #[arg(long, value_name = "NAME=VALUE")]
    property: Vec<String>,
    /// Give every test this library project, as a suite's shared build files may
    #[arg(long, value_name = "PROJECT")]
    reference: Vec<PathBuf>,
    /// Keep each test's verdict in this file, as the run goes
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Keep the report's passes, and run only its other tests and those that it lacks
    #[arg(long, requires = "report")]
    retry: bool,
    /// Test this command instead of building one in release
    #[arg(long, value_name = "PATH")]
    cilica: Option<PathBuf>,
    /// Assemble IL with this command instead of Mono's
    #[arg(long, value_name = "PATH")]
    ilasm: Option<PathBuf>,
    /// Processor seconds that one step of a test may take
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    timeout: u64,
    /// Tests to run at once [default: one for each core]
    #[arg(long)]
    jobs: Option<NonZero<usize>>,
    /// Options for `cilica build`
    #[arg(last = true)]
    options: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let properties = arguments.property.iter().map(|text| {
        let (name, value) = text.split_once('=').with_context(|| format!("write `--property {text}=VALUE`"))?;
        Ok((name.to_owned(), value.to_owned()))
    });
    let properties = properties.collect::<Result<_>>()?;
    let mut tests = suite::discover(&arguments.folder, &properties)?;
    for path in &arguments.reference {
        let library = Project::read(&std::path::absolute(path)?, &properties)?;
        tests.iter_mut().for_each(|test| test.project.references.push(library.clone()));
    }
    let is_named = |name: &str, parts: &[String]| parts.iter().any(|part| name.contains(part));
    tests.retain(|test| arguments.names.is_empty() || is_named(&test.name, &arguments.names));
    tests.retain(|test| !is_named(&test.name, &arguments.skip));
    ensure!(!tests.is_empty(), "{} holds no such tests", arguments.folder.display());
    // Even a whole run is shuffled, so that one which is cut short has run a fair sample.
    fastrand::Rng::with_seed(arguments.seed).shuffle(&mut tests);
    tests.truncate(arguments.sample.unwrap_or(usize::MAX));

    let report = Report::open(arguments.report.as_deref(), arguments.retry)?;
    tests.retain(|test| !report.has_passed(&test.name));
    eprintln!("{} tests to run", tests.len());
    let bench = Bench::new(arguments)?;
    let (queue, report) = (Mutex::new(tests.iter()), Mutex::new(report));
    let next = || queue.lock().expect("no holder panics").next();
    let work = || -> Result<()> {
        let mut judge = bench.judge()?;
        while let Some(test) = next() {
            let verdict = judge.decide(test).with_context(|| format!("cannot run {}", test.name))?;
            report.lock().expect("no holder panics").record(&test.name, verdict)?;
        }
        Ok(())
    };
    let jobs = arguments.jobs.map_or_else(std::thread::available_parallelism, Ok)?;
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    report.into_inner().expect("no holder panics").conclude()
}
