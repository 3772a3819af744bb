//! Finds the tests in a folder.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use cilica_sdk::files::has_extension;

use super::project::{Project, Properties};

pub struct Test {
    /// Its path within the folder.
    pub name: String,
    pub project: Project,
}

/// Each project that makes a program, and each source that no project names. Projects that would compile to the same
/// program count once.
pub fn discover(folder: &Path, properties: &Properties) -> Result<Vec<Test>> {
    let folder = folder.canonicalize().with_context(|| format!("cannot open {}", folder.display()))?;
    let entries = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter();
    let paths: Vec<_> = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<_>>()?;
    let of_kind = |kinds: [&'static str; 2]| paths.iter().filter(move |p| kinds.iter().any(|k| has_extension(p, k)));

    let mut projects = Vec::new();
    for path in of_kind(["csproj", "ilproj"]) {
        match Project::read(path, properties) {
            Ok(project) => projects.push((path, project)),
            Err(error) => eprintln!("warning: {error:#}"),
        }
    }
    let named: BTreeSet<_> = projects.iter().flat_map(|(_, project)| project.sources.clone()).collect();
    projects.extend(of_kind(["cs", "il"]).filter(|path| !named.contains(*path)).map(|path| (path, Project::of(path))));

    let mut seen = BTreeSet::new();
    projects.retain(|(_, project)| {
        !project.is_library
            && !project.sources.is_empty()
            && seen.insert(Project { assembly_name: String::new(), ..project.clone() })
    });
    let name = |path: &Path| path.strip_prefix(&folder).unwrap_or(path).display().to_string();
    Ok(projects.into_iter().map(|(path, project)| Test { name: name(path), project }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_projects_and_loose_sources_once_each() {
        let folder = tempfile::tempdir().unwrap();
        let project = |body: &str| format!("<Project>{body}</Project>");
        let program = project(
            r#"<PropertyGroup Condition=" '$(Wide)' == 'yes' "><DefineConstants>WIDE</DefineConstants>
            <CLRTestExecutionArguments>-t  1</CLRTestExecutionArguments></PropertyGroup>
            <ItemGroup><Compile Include="A.CS" /><ProjectReference Include="lib\lib.ilproj" />
            <Compile Include="loose.il" Condition="'$(Wide)' != 'yes'" /></ItemGroup>"#,
        );
        let library = project(
            r#"<PropertyGroup><OutputType>Library</OutputType></PropertyGroup>
            <ItemGroup><Compile Include="*.il" /></ItemGroup>"#,
        );
        let files = [("a.csproj", &*program), ("twin.csproj", &program), ("lib/lib.ilproj", &library)];
        for (name, text) in files.into_iter().chain(["a.cs", "loose.il", "lib/x.il"].map(|name| (name, ""))) {
            cilica_sdk::files::write_atomically(&folder.path().join(name), text.as_bytes()).unwrap();
        }

        let tests = discover(folder.path(), &[("Wide".into(), "yes".into())].into()).unwrap();
        assert_eq!(tests.iter().map(|test| &test.name).collect::<Vec<_>>(), ["a.csproj", "loose.il"]);
        assert_eq!(tests[0].project.options, ["-define:WIDE"]);
        assert_eq!(tests[0].project.arguments, ["-t", "1"]);
        assert!(tests[0].project.references[0].sources[0].ends_with("lib/x.il"));
    }
}
