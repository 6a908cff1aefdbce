//! Starts the web server, and gives each of its workers a machine.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::rc::Rc;

use howdah_interp::{Setting, parse_quantity};
use howdah_repo::{Entry, Repo};
use howdah_server::{Options, Routing, StoredScripts};

use crate::Error;
use crate::flags::{IniFlags, ServerFlags};
use crate::loader::schema_id;
use crate::settings::Settings;

/// A server's local repo is `hhvm.hhbc` in the folder where it starts: the one that a script of this name would have.
const LOCAL_REPO_STEM: &str = "hhvm";

/// Does what `php -S` does.
pub fn develop(flags: ServerFlags, router: Option<&Path>, ini: &IniFlags) -> Result<i32, Error> {
    let defaults = Options::new(flags.root.unwrap_or_else(|| ".".into()));
    let workers = std::env::var("PHP_CLI_SERVER_WORKERS").ok().and_then(|count| count.parse().ok());
    let options = Options {
        routing: router.map(std::path::absolute).transpose()?.map_or(Routing::NearestIndex, Routing::Router),
        http: flags.address,
        workers: workers.filter(|&count| count > 0).unwrap_or(defaults.workers),
        access_log: (!flags.is_quiet).then(|| "-".into()),
        ..defaults
    };
    serve(&options, ini)
}

/// Runs a server, whose limits come from the ini settings. Each reload reads those again.
pub fn serve(options: &Options, ini: &IniFlags) -> Result<i32, Error> {
    let mut current = None;
    let mut load = || -> Result<Options, Error> {
        let settings = current.insert(gather_settings(&options.routing, ini)?);
        share_cache(settings)?;
        let stored_scripts = settings.repo.is_authoritative().then(|| stored_scripts(settings)).transpose()?;
        Ok(Options { limits: limits(settings), stored_scripts, ..options.clone() })
    };
    let worker = howdah_server::run(|| load().map_err(|error| error.to_string()))?;
    let Some((worker, settings)) = worker.zip(current) else { return Ok(0) };
    // The process ends next, which frees the machine faster than dropping it would.
    let mut vm = ManuallyDrop::new(crate::php::machine_for(settings, Some(&options.routing))?);
    Ok(howdah_stdlib_web::work(&mut vm, worker, options.routing.clone()))
}

fn gather_settings(routing: &Routing, ini: &IniFlags) -> Result<Settings, Error> {
    let mut settings = Settings::gather(ini)?;
    let defaults = howdah_stdlib_web::default_settings(routing).map(|(name, value)| (name.into(), value.into()));
    settings.values.splice(..0, defaults);
    settings.repo.set_script(std::path::absolute(LOCAL_REPO_STEM)?);
    Ok(settings)
}

/// APCu's memory must be there before the first worker is forked.
fn share_cache(settings: &Settings) -> Result<(), Error> {
    let value = |name: &str| settings.value(name).or_else(|| Some(Setting::find(name.as_bytes())?.default?.as_bytes()));
    if value("apc.enabled").is_some_and(howdah_ext_api::is_on) {
        howdah_stdlib_apcu::share(parse_quantity(value("apc.shm_size").unwrap_or_default()).0.try_into().unwrap_or(0))?;
    }
    Ok(())
}

/// Raising `post_max_size` is how PHP's users allow larger uploads, so the server's own limit follows it.
fn limits(settings: &Settings) -> howdah_server::Limits {
    let mut limits = settings.server;
    if let (None, Some(size)) = (settings.value("Server.MaxBodySize"), settings.value("post_max_size")) {
        limits.max_body_size = limits.max_body_size.max(parse_quantity(size).0.try_into().unwrap_or(0));
    }
    limits
}

fn stored_scripts(settings: &Settings) -> Result<StoredScripts, Error> {
    let repo = RefCell::new(Repo::new(settings.repo.clone(), schema_id()?));
    Ok(Rc::new(move |path| {
        repo.borrow_mut().resolve(path).map(|(_, entry)| match entry {
            Entry::File => howdah_server::Entry::File,
            Entry::Folder => howdah_server::Entry::Folder,
        })
    }))
}
