//! Gives a module the types of its worlds, and the adapter that turns WASI preview 1 into 0.2.

use std::path::PathBuf;

use anyhow::{Context, Result};
use wasi_preview1_component_adapter_provider as adapters;
use wasmparser::{Parser, Payload};
use wit_component::{ComponentEncoder, StringEncoding, embed_component_metadata};
use wit_parser::{PackageId, Resolve};

/// The part of `wasi:http` that the overlay's `HttpClient` calls.
const HTTP_CLIENT: &str = include_str!("http-client.wit");
const HTTP_CLIENT_IMPORT: &str = "wasi:http/outgoing-handler@0.2.0";
const HTTP_SERVER_EXPORT: &str = "wasi:http/incoming-handler@";

/// A WIT file or folder, and which of its worlds if it has several.
#[derive(Clone)]
pub struct World {
    pub path: PathBuf,
    pub name: Option<String>,
}

pub fn wrap(mut module: Vec<u8>, worlds: &[World]) -> Result<Vec<u8>> {
    let (calls_http, adapter) = survey(&module)?;
    for World { path, name } in worlds {
        let read = |resolve: &mut Resolve| resolve.push_path(path).map(|(package, _)| package);
        embed(&mut module, name.as_deref(), read).with_context(|| format!("cannot use --wit {}", path.display()))?;
    }
    if calls_http {
        embed(&mut module, None, |resolve| resolve.push_str("http-client.wit", HTTP_CLIENT))?;
    }
    let encoder = ComponentEncoder::default().validate(false).module(&module)?;
    let component = encoder.adapter(adapters::WASI_SNAPSHOT_PREVIEW1_ADAPTER_NAME, adapter)?.encode();
    component.context("cannot make a component; --wit must give a world that matches the imports and exports")
}

fn embed(module: &mut Vec<u8>, name: Option<&str>, read: impl FnOnce(&mut Resolve) -> Result<PackageId>) -> Result<()> {
    let mut resolve = Resolve::default();
    let package = read(&mut resolve)?;
    embed_component_metadata(module, &resolve, resolve.select_world(&[package], name)?, StringEncoding::UTF8)
}

/// Whether the module makes HTTP requests, and the adapter for what it exports.
fn survey(module: &[u8]) -> Result<(bool, &'static [u8])> {
    let (mut calls_http, mut exports) = (false, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                calls_http = imports.into_imports().flatten().any(|import| import.module == HTTP_CLIENT_IMPORT)
            }
            Payload::ExportSection(all) => exports.extend(all.into_iter().flatten().map(|export| export.name)),
            _ => {}
        }
    }
    let adapter = if exports.contains(&"_start") {
        adapters::WASI_SNAPSHOT_PREVIEW1_COMMAND_ADAPTER
    } else if exports.iter().any(|name| name.starts_with(HTTP_SERVER_EXPORT)) {
        // A server's host offers no files, arguments or environment.
        adapters::WASI_SNAPSHOT_PREVIEW1_PROXY_ADAPTER
    } else {
        adapters::WASI_SNAPSHOT_PREVIEW1_REACTOR_ADAPTER
    };
    Ok((calls_http, adapter))
}
