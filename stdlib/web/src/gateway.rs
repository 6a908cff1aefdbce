//! Runs a worker's requests on a machine.

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use howdah_ext_api::linked::{Array, Context, Result, Str, Value, cat};
use howdah_interp::{Gateway, Vm, parse_quantity};
use howdah_server::{Request, Routing, Worker, log};
use howdah_stdlib_files::location::as_path;

use crate::head::{Head, OK, missing_charset, value_of};
use crate::input;
use crate::overrides::{self, FolderSettings};

const NOT_MODIFIED: i64 = 304;
const NOT_FOUND: i64 = 404;
const INTERNAL_ERROR: i64 = 500;

/// A folder may be replaced by another of the same name, so the working folder is entered anew this often.
const FOLDER_LIFETIME: Duration = Duration::from_secs(1);

const STANDARD_STREAMS: [&str; 3] = ["STDIN", "STDOUT", "STDERR"];
const WEB_FUNCTIONS: [&str; 2] = ["getallheaders", "apache_request_headers"];
const DEVELOPMENT_FUNCTIONS: [&str; 1] = ["apache_response_headers"];
const PRODUCTION_FUNCTIONS: [&str; 1] = ["fastcgi_finish_request"];
const WORKER_FUNCTIONS: [&str; 2] = ["frankenphp_handle_request", "frankenphp_finish_request"];

/// The builtins that do not exist under a kind of server, or with none, on the command line.
pub fn absent_builtins(routing: Option<&Routing>) -> Vec<&'static str> {
    let groups: &[&[&str]] = match routing {
        None => &[&WEB_FUNCTIONS, &DEVELOPMENT_FUNCTIONS, &PRODUCTION_FUNCTIONS, &WORKER_FUNCTIONS],
        Some(Routing::NearestIndex | Routing::Router(_)) => {
            &[&STANDARD_STREAMS, &PRODUCTION_FUNCTIONS, &WORKER_FUNCTIONS]
        }
        Some(Routing::FrontController) => &[&STANDARD_STREAMS, &DEVELOPMENT_FUNCTIONS, &WORKER_FUNCTIONS],
        Some(Routing::WorkerScript(_)) => &[&STANDARD_STREAMS, &DEVELOPMENT_FUNCTIONS],
    };
    groups.concat()
}

/// The ini settings that a server starts from, where they differ from the command line's.
pub fn default_settings(routing: &Routing) -> impl Iterator<Item = (&'static str, &'static str)> {
    let production =
        [("display_errors", "0"), ("display_startup_errors", "0"), ("log_errors", "1"), ("expose_php", "0")];
    let common = [("html_errors", "1"), ("implicit_flush", "0"), ("max_execution_time", "30")];
    common.into_iter().chain((!is_development(routing)).then_some(production).into_iter().flatten())
}

fn is_development(routing: &Routing) -> bool {
    matches!(routing, Routing::NearestIndex | Routing::Router(_))
}

/// What every request's `$_SERVER` starts with.
fn environment(routing: &Routing) -> Vec<(Str, Str)> {
    let mut variables = Vec::from_iter(std::env::vars_os().filter(|_| !is_development(routing)));
    if let Routing::WorkerScript(script) = routing {
        variables.extend([("FRANKENPHP_WORKER".into(), "1".into()), ("SCRIPT_FILENAME".into(), script.into())]);
    }
    variables.iter().map(|(name, value)| (Str::intern(name.as_bytes()), Str::intern(value.as_bytes()))).collect()
}

/// Answers a worker's requests until it is retired, and returns the process's exit status.
pub fn work(vm: &mut Vm, worker: Worker, routing: Routing) -> i32 {
    let web = Rc::new(Web {
        worker: worker.into(),
        environment: environment(&routing),
        routing,
        request: RefCell::default(),
        accepted: Cell::new(0),
        first_folder: std::env::current_dir().unwrap_or_default(),
        folder: RefCell::default(),
        folder_settings: RefCell::default(),
    });
    vm.set_gateway(Rc::clone(&web) as _);
    *<Context>::process_state(vm) = Some(Rc::clone(&web));
    let Routing::WorkerScript(script) = &web.routing else {
        while web.accept() {
            vm.answer();
        }
        return 0;
    };
    // A script that ends, by choice or by an error, starts again on the same machine and its machine code.
    loop {
        let accepted = web.accepted.get();
        vm.answer();
        if web.worker.borrow().is_retired() {
            return 0;
        } else if web.accepted.get() == accepted {
            log(format_args!("{} ended without calling frankenphp_handle_request()", script.display()));
            return 1;
        }
    }
}

/// A worker process's part in the web.
pub(crate) struct Web {
    pub worker: RefCell<Worker>,
    routing: Routing,
    environment: Vec<(Str, Str)>,
    /// Nothing while a worker script is between requests.
    request: RefCell<Option<Rc<Request>>>,
    accepted: Cell<u64>,
    /// The working folder that the server was started in.
    first_folder: PathBuf,
    /// The working folder, and when it was entered. A request that leaves it goes back as it ends.
    folder: RefCell<Option<(PathBuf, Instant)>>,
    folder_settings: RefCell<FolderSettings>,
}

fn script_of(request: &Request) -> &Path {
    as_path(request.variables().get("SCRIPT_FILENAME").unwrap_or_default())
}

impl Web {
    /// Nothing on the command line.
    pub fn of(cx: &mut Context) -> Option<Rc<Self>> {
        cx.process_state::<Option<Rc<Self>>>().clone()
    }

    pub fn request(&self) -> Option<Rc<Request>> {
        self.request.borrow().clone()
    }

    /// Waits for the next request, and says whether there is one.
    pub fn accept(&self) -> bool {
        let request = self.worker.borrow_mut().accept().map(Rc::new);
        self.accepted.update(|count| count + 1);
        self.request.replace(request);
        self.request.borrow().is_some()
    }

    /// Sets up all that a script sees of the request, and the start of its response.
    pub fn load_request(&self, vm: &mut Vm, request: &Rc<Request>) -> Result {
        let mut variables = request.variables();
        let is_read = matches!(variables.get("REQUEST_METHOD"), None | Some(b"GET" | b"HEAD"));
        let redirects_to_get = !is_read && !variables.any(|pair| pair == (b"SERVER_PROTOCOL", b"HTTP/1.0"));
        let mut head = Head { status: OK, redirects_to_get, ..Head::default() };
        if vm.setting_is_on("expose_php") {
            let version = vm.find_constant(b"PHP_VERSION")?.unwrap_or_default().to_str(vm)?;
            head.lines.push(Str::concat(&[b"X-Powered-By: PHP/", &version]));
        }
        *<Context>::request_state(vm) = head;
        start_buffering(vm)?;
        input::load(vm, request)
    }

    fn enter_folder(&self, folder: &Path) {
        let mut current = self.folder.borrow_mut();
        let is_current = |(known, since): &(PathBuf, Instant)| {
            known.as_os_str() == folder.as_os_str() && since.elapsed() < FOLDER_LIFETIME
        };
        if !current.as_ref().is_some_and(is_current) {
            // The folder of a script in an authoritative repo need not exist.
            _ = std::env::set_current_dir(folder).or_else(|_| std::env::set_current_dir(&self.first_folder));
            *current = Some((folder.into(), Instant::now()));
        }
    }

    fn run_script(&self, vm: &mut Vm, script: &Path) -> Result {
        self.enter_folder(script.parent().unwrap_or(script));
        if vm.run_file(script)?.is_some() {
            return Ok(());
        }
        log(format_args!("cannot read the script {:?}", script));
        <Context>::request_state::<Head>(vm).set_status(NOT_FOUND);
        vm.write_output(b"File not found.\n")
    }

    /// A router that returns false leaves the request to whatever its path names.
    fn run_router(&self, vm: &mut Vm, router: &Path, script: &Path) -> Result {
        self.enter_folder(&self.first_folder);
        match vm.run_file(router)?.map(|result| result.as_bool()) {
            None => Err(vm.fatal_error(cat!("Failed opening required '", router.as_os_str().as_bytes(), "'"))),
            Some(Some(false)) if script != router && script.extension().is_some_and(|ending| ending == "php") => {
                self.run_script(vm, script)
            }
            Some(Some(false)) if vm.output_start().is_none() => {
                self.worker.borrow_mut().decline();
                Ok(())
            }
            Some(_) => Ok(()),
        }
    }
}

/// Does what `output_handler`, `output_buffering` and `implicit_flush` ask for.
fn start_buffering(vm: &mut Vm) -> Result {
    let handler = vm.current_setting("output_handler").filter(|handler| !handler.is_empty());
    let size = vm.current_setting("output_buffering").map_or(0, |size| parse_quantity(&size).0);
    let arguments = match handler {
        Some(handler) => [handler.into(), Value::int(0)],
        // "On" is 1, and means that there is no limit.
        None if size > 0 => [Value::NULL, Value::int(if size == 1 { 0 } else { size })],
        None => {
            vm.setting_is_on("implicit_flush").then(|| vm.set_implicit_flush(true));
            return Ok(());
        }
    };
    <Context>::call_function(vm, "ob_start", &arguments).map(drop)
}

/// The header for a script that names no content type.
fn default_content_type(cx: &Context) -> Option<Str> {
    let content_type = cx.setting("default_mimetype").filter(|content_type| !content_type.is_empty())?;
    Some(match missing_charset(cx, &content_type) {
        Some(charset) => Str::concat(&[b"Content-type: ", &content_type, b"; charset=", &charset]),
        None => Str::concat(&[b"Content-type: ", &content_type]),
    })
}

/// Splits `404 Not Found`.
fn status_and_phrase(text: &[u8]) -> (i64, Option<&[u8]>) {
    let mut parts = text.trim_ascii().splitn(2, |&byte| byte == b' ');
    (parts.next().map_or(OK, |code| Value::from(code).to_int_silently()), parts.next())
}

impl Gateway for Web {
    fn name(&self) -> &'static str {
        if is_development(&self.routing) { "cli-server" } else { "fpm-fcgi" }
    }

    fn begin(&self, vm: &mut Vm) -> Result {
        let Some(request) = self.request() else { return Ok(()) };
        overrides::apply_parameters(vm, request.variables())?;
        let root = as_path(request.variables().get("DOCUMENT_ROOT").unwrap_or_default());
        let settings = self.folder_settings.borrow_mut().of_script(vm, root, script_of(&request));
        overrides::apply_folder_settings(vm, &settings)?;
        self.load_request(vm, &request)
    }

    fn run(&self, vm: &mut Vm) -> Result {
        let request = self.request().unwrap_or_default();
        match &self.routing {
            Routing::FrontController | Routing::NearestIndex => self.run_script(vm, script_of(&request)),
            Routing::Router(router) => self.run_router(vm, router, script_of(&request)),
            Routing::WorkerScript(script) => self.run_script(vm, script),
        }
    }

    fn server_variables(&self) -> Array {
        const ROOM_FOR_REQUEST: usize = 32;
        let mut variables = Array::with_capacity(self.environment.len() + ROOM_FOR_REQUEST);
        self.environment.iter().for_each(|(name, value)| variables.set(name, value));
        self.request().into_iter().for_each(|request| input::add_server_variables(&request, &mut variables));
        variables
    }

    fn note_failure(&self, vm: &mut Vm) {
        let is_shown = vm.setting_is_on("display_errors");
        let may_change = !is_shown && vm.output_start().is_none();
        let head = <Context>::request_state::<Head>(vm);
        if may_change && head.status == OK {
            head.set_status(INTERNAL_ERROR);
        }
    }

    fn send_head(&self, vm: &mut Vm) {
        let cx: &mut Context = vm;
        let &mut Head { ref content_type, status, .. } = cx.request_state();
        let needs_type = content_type.is_none() && status != NOT_MODIFIED;
        let content_type = needs_type.then(|| default_content_type(cx)).flatten();
        let head = cx.request_state::<Head>();
        head.lines.extend(content_type);
        // In CGI, a header can set the status.
        let cgi_status = |line| value_of(line, b"Status").filter(|_| !is_development(&self.routing));
        let from_line = head.status_line.as_ref().and_then(|line| line.splitn(2, |&byte| byte == b' ').nth(1));
        let named = from_line.or_else(|| head.lines.iter().find_map(|line| cgi_status(line)));
        let (status, phrase) = named.map_or((status, None), status_and_phrase);
        let mut worker = self.worker.borrow_mut();
        worker.start_response(status, phrase);
        head.lines.iter().filter(|line| cgi_status(line).is_none()).for_each(|line| worker.add_header(line));
    }

    fn write(&self, bytes: &[u8]) -> bool {
        let mut worker = self.worker.borrow_mut();
        if worker.is_responding() {
            return worker.write(bytes);
        }
        // What a worker script prints between requests is for its operator. What follows an early finish is for nobody.
        if self.request.borrow().is_none() {
            _ = std::io::stderr().write_all(bytes);
        }
        true
    }

    fn flush(&self) -> bool {
        let mut worker = self.worker.borrow_mut();
        !worker.is_responding() || worker.flush()
    }

    fn end(&self, vm: &mut Vm) {
        input::unload(vm);
        self.worker.borrow_mut().finish_response();
        self.request.take();
    }
}
