//! Reads the `.runtimeconfig.json` and `.deps.json` beside an application.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{DOTNET_MAJOR, files};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RuntimeConfig {
    runtime_options: RuntimeOptions,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RuntimeOptions {
    framework: Option<FrameworkReference>,
    frameworks: Vec<FrameworkReference>,
    included_frameworks: Vec<FrameworkReference>,
    roll_forward: String,
    config_properties: BTreeMap<String, serde_json_lenient::Value>,
}

#[derive(Deserialize)]
struct FrameworkReference {
    name: String,
    version: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Dependencies {
    runtime_target: RuntimeTarget,
    #[serde(default)]
    targets: BTreeMap<String, BTreeMap<String, Assets>>,
    #[serde(default)]
    libraries: BTreeMap<String, Library>,
}

/// Named like `.NETCoreApp,Version=v10.0/linux-x64`.
#[derive(Deserialize)]
pub(crate) struct RuntimeTarget {
    pub name: String,
}

impl RuntimeTarget {
    pub fn dotnet_major(&self) -> Option<u32> {
        major_of(self.name.strip_prefix(".NETCoreApp,Version=v")?)
    }
}

#[derive(Deserialize)]
struct Assets {
    #[serde(default)]
    runtime: BTreeMap<String, IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Library {
    r#type: String,
    path: Option<String>,
}

fn major_of(version: &str) -> Option<u32> {
    version.split('.').next()?.parse().ok()
}

/// The libraries that the manifests of the assembly `main` name, once its framework is known to be supported.
///
/// One that is not on disk is left out: it is an error only if some assembly needs it.
pub fn application_libraries(main: &Path) -> Result<Vec<PathBuf>> {
    check_runtime_config(&main.with_extension("runtimeconfig.json"))?;
    let path = main.with_extension("deps.json");
    let Some(dependencies) = files::read_json::<Dependencies>(&path)? else {
        return Ok(Vec::new());
    };
    let target = &dependencies.runtime_target;
    ensure!(
        target.dotnet_major().is_some_and(|major| major <= DOTNET_MAJOR) || target.name.starts_with(".NETStandard"),
        "{} targets {}, a framework that is not supported. Build the program for net{DOTNET_MAJOR}.0",
        path.display(),
        target.name,
    );

    let folder = files::folder_of(main);
    let packages = std::env::var_os("NUGET_PACKAGES")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::home_dir()?.join(".nuget/packages")));
    let mut found = Vec::new();
    for (name, assets) in dependencies.targets.get(&target.name).into_iter().flatten() {
        let library = dependencies.libraries.get(name);
        // A self-contained application lists its own copy of the framework.
        if library.is_some_and(|library| library.r#type == "runtimepack") {
            continue;
        }
        let package = library.and_then(|library| Some(packages.as_ref()?.join(library.path.as_ref()?)));
        for asset in assets.runtime.keys().map(Path::new) {
            let Some(file_name) = asset.file_name().filter(|&file_name| Some(file_name) != main.file_name()) else {
                continue;
            };
            let in_package = package.as_ref().map(|package| package.join(asset));
            let mut places = [folder.join(file_name), folder.join(asset)].into_iter().chain(in_package);
            found.extend(places.find(|place| place.is_file()));
        }
    }
    Ok(found)
}

/// What `AppContext` would start with under `dotnet`.
pub fn application_settings(main: &Path) -> Result<Vec<(String, String)>> {
    let config = files::read_json::<RuntimeConfig>(&main.with_extension("runtimeconfig.json"))?.unwrap_or_default();
    let text = |value: serde_json_lenient::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Ok(config.runtime_options.config_properties.into_iter().map(|(name, value)| (name, text(value))).collect())
}

fn check_runtime_config(path: &Path) -> Result<()> {
    let options = files::read_json::<RuntimeConfig>(path)?.unwrap_or_default().runtime_options;
    // As under `dotnet`, a program for an older version runs on this one only if it says that it may.
    let rolls_forward = options.roll_forward.to_ascii_lowercase().ends_with("major");
    let is_supported = |major| major == DOTNET_MAJOR || (rolls_forward && major < DOTNET_MAJOR);
    for FrameworkReference { name, version } in
        options.framework.iter().chain(&options.frameworks).chain(&options.included_frameworks)
    {
        ensure!(
            name == "Microsoft.NETCore.App" && major_of(version).is_some_and(is_supported),
            "{} asks for {name} {version}, a framework that is not supported. Build the program for \
             net{DOTNET_MAJOR}.0, with Microsoft.NETCore.App as its only framework",
            path.display(),
        );
    }
    Ok(())
}
