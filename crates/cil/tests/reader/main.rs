mod blobs;
mod damage;
mod decode;
mod framework;

use std::path::PathBuf;

use decode::decode_everything;

/// A file of the newest installed framework.
fn framework_file(name: &str) -> PathBuf {
    let root =
        std::env::var_os("DOTNET_ROOT").expect("set DOTNET_ROOT to a .NET 10 installation, or run `cargo xtask test`");
    let versions = std::fs::read_dir(PathBuf::from(root).join("shared/Microsoft.NETCore.App")).unwrap();
    let is_net10 = |folder: &PathBuf| folder.file_name().unwrap().to_string_lossy().starts_with("10.");
    versions.map(|entry| entry.unwrap().path()).filter(is_net10).max().expect(".NET 10 is installed").join(name)
}
