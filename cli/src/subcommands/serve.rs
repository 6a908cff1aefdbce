//! `howdah serve`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use howdah_server::{Options, Routing};

use super::Definitions;
use crate::Error;
use crate::flags::IniFlags;

const DEFAULT_ADDRESS: &str = "127.0.0.1:8000";

#[derive(clap::Args)]
pub struct Serve {
    /// The folder to serve
    #[arg(default_value = ".")]
    docroot: PathBuf,
    /// Serve HTTP on HOST:PORT or unix:PATH [default, unless there is --fastcgi: 127.0.0.1:8000]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// Serve FastCGI on HOST:PORT or unix:PATH
    #[arg(long, value_name = "ADDR")]
    fastcgi: Option<String>,
    /// Serve /health and /metrics on HOST:PORT or unix:PATH
    #[arg(long, value_name = "ADDR")]
    status: Option<String>,
    /// How many requests run at once [default: the number of cores, and at least 2]
    #[arg(long, value_name = "N")]
    workers: Option<NonZeroUsize>,
    /// Run this script once in each worker, to loop on frankenphp_handle_request()
    #[arg(long, value_name = "FILE")]
    worker_script: Option<PathBuf>,
    /// Log each request to this file, or with -, to standard error
    #[arg(long, value_name = "FILE")]
    access_log: Option<PathBuf>,
    /// Read this ini file, or the php.ini in this folder
    #[arg(short = 'c', value_name = "PATH")]
    ini: Option<PathBuf>,
    /// Read no ini file but the one that -c names
    #[arg(short = 'n')]
    skip_default_files: bool,
    #[command(flatten)]
    definitions: Definitions,
}

impl Serve {
    pub fn run(self) -> Result<i32, Error> {
        let defaults = Options::new(self.docroot);
        let worker_script = self.worker_script.map(std::path::absolute).transpose()?;
        let options = Options {
            routing: worker_script.map_or(Routing::FrontController, Routing::WorkerScript),
            http: self.listen.or_else(|| self.fastcgi.is_none().then(|| DEFAULT_ADDRESS.into())),
            fastcgi: self.fastcgi,
            status: self.status,
            workers: self.workers.map_or(defaults.workers, NonZeroUsize::get),
            access_log: self.access_log,
            ..defaults
        };
        let Self { ini: path, skip_default_files, definitions: Definitions { definitions }, .. } = self;
        crate::web::serve(&options, &IniFlags { path, skip_default_files, definitions })
    }
}
