//! Writes the crate of a new extension.

use std::fs;
use std::path::Path;

use super::tools::is_git_url;
use crate::{Error, print};

/// In each, `{name}` stands for the extension's name, and `{api}` and `{gen}` for where the SDK's crates are.
const FILES: [(&str, &str); 6] = [
    (".gitignore", "/target\n"),
    ("Cargo.toml", include_str!("template/Cargo.toml.in")),
    ("build.rs", include_str!("template/build.rs.in")),
    ("src/lib.php", include_str!("template/lib.php.in")),
    ("src/lib.rs", include_str!("template/lib.rs.in")),
    ("tests/greet.phpt", include_str!("template/greet.phpt.in")),
];

pub fn create(folder: &Path, sdk: Option<&str>) -> Result<i32, Error> {
    let name = folder.file_name().and_then(|name| name.to_str()).filter(|name| is_valid(name));
    let name = name.ok_or("an extension's name is words of lower-case letters and digits, joined by underscores")?;
    let sdk = sdk.unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let (api, generator) = (dependency(sdk, "ext-api")?, dependency(sdk, "ext-gen")?);
    if folder.exists() {
        return Err(format!("{} already exists", folder.display()).into());
    }
    for (file, template) in FILES {
        let (path, text) = (folder.join(file), template.replace("{name}", name));
        let text = text.replace("{api}", &api).replace("{gen}", &generator);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, text));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    print(&format!("Created {}. In it, run `howdah ext test`, then `howdah ext install`.\n", folder.display()))
}

/// The name starts that of a PHP function, which must be the same in Rust.
fn is_valid(name: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
    name.starts_with(|first: char| first.is_ascii_lowercase()) && name.split('_').all(is_word)
}

/// Where one of the SDK's crates is, as `Cargo.toml` says that. A JSON string is a TOML string too.
fn dependency(sdk: &str, folder: &str) -> Result<String, Error> {
    if let Some((host, path)) = sdk.split_once(':').filter(|_| sdk.starts_with("git@")) {
        // Cargo does not take git's short form.
        return dependency(&format!("ssh://{host}/{path}"), folder);
    }
    if is_git_url(sdk) {
        return Ok(format!("git = {}", serde_json::to_string(sdk)?));
    }
    let path = Path::new(sdk).join(folder).canonicalize();
    let path = path.map_err(|_| format!("{sdk} has no {folder}; give --sdk a checkout of Howdah, or its git URL"))?;
    Ok(format!("path = {}", serde_json::to_string(&path)?))
}
