//! Uses the repo alone, as a cache for another compiler.

use std::error::Error;

use howdah_repo::{Options, Origin, Repo, SourceKey, StoredUnit};

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, mut options) = (tempfile::tempdir()?, Options::default());
    options.set("Repo.Central.Path", folder.path().join("cache.db"))?;
    let source = b"shout this";
    for _ in 0..2 {
        let mut repo = Repo::new(options.clone(), "01".repeat(20).parse()?);
        let key = SourceKey::new(b"upper case", source);
        match repo.find_source(&key, &Origin::File(None)) {
            Some(compiled) => println!("found {}", compiled.escape_ascii()),
            None => {
                println!("compiling");
                let unit = StoredUnit { bytecode: source.to_ascii_uppercase(), ..StoredUnit::default() };
                repo.store(&key, unit, Origin::File(None));
            }
        }
    }
    Ok(())
}
