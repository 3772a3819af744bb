//! `cargo xtask serve`

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::process::{Execute, cargo, checkout, target_folder};
use crate::tools;

#[derive(clap::Args)]
pub struct Arguments {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Leave out the playground, which compiles all of Roslyn
    #[arg(long)]
    no_playground: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (sdk, node) = (tools::dotnet()?, tools::node()?);
    let built = target_folder().join("web");
    fs::create_dir_all(&built)?;
    let examples = [("raytracer", "raytracer.cs -O2"), ("playground", "playground -Os")];
    for (name, input) in &examples[..if arguments.no_playground { 1 } else { 2 }] {
        let command = format!("build examples/web/{input} --target js --strip -o");
        let module = built.join(name).with_extension("wasm");
        println!("$ cilica {command} {}", module.display());
        let mut cilica = cargo("run --locked --package cilica --");
        cilica.env("DOTNET_ROOT", sdk.root()).args(command.split(' ')).arg(module).execute()?;
    }
    let mut server = Command::new(node.join("node"));
    server.arg(checkout().join("js/serve-examples.mjs")).arg(built).arg(sdk.reference_assemblies()?);
    server.arg(arguments.port.to_string()).execute()
}
