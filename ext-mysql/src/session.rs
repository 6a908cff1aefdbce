//! A script's use of a connection, and the pool that keeps persistent ones between requests.

use std::cell::{Cell, RefCell, RefMut};
use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use howdah_ext_api::loadable::*;

use crate::client::{self, Address, Capabilities, Command, Connection, Error, Options, Phase, Reply};

/// Why an operation did not finish.
pub enum Fault {
    Database(Error),
    Thrown(Throw),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Database(error)
    }
}

impl From<Throw> for Fault {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

pub type Attempt<T = ()> = std::result::Result<T, Fault>;

/// All that a script can choose before it connects.
#[derive(Clone, Default)]
pub struct Plan {
    pub options: Options,
    pub initial_commands: Vec<Vec<u8>>,
    pub files: LocalFiles,
    /// Names the pool that a persistent connection belongs to.
    pub pool: Option<Vec<u8>>,
}

impl Plan {
    /// A file that cannot be read leaves the server to be asked for its key.
    pub fn read_server_key(&mut self, cx: &mut Context, file: &[u8]) -> Result {
        self.options.server_key = cx.may_reach(file)?.then(|| std::fs::read(path(file)).ok()).flatten();
        Ok(())
    }
}

/// What `LOAD DATA LOCAL` may read: any file, or else those in a folder.
#[derive(Clone, Default)]
pub struct LocalFiles {
    pub allows_any: bool,
    pub folder: Option<PathBuf>,
}

/// A path from a script. As in C, it ends at a NUL.
pub fn path(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into()
}

/// `None` stands for no limit.
pub fn seconds(count: i64) -> Option<Duration> {
    (count > 0).then(|| Duration::from_secs(count.min(i32::MAX.into()).cast_unsigned()))
}

pub fn integer_setting(cx: &mut Context, name: &str) -> i64 {
    cx.setting(name).and_then(|text| text.as_utf8()?.trim().parse().ok()).unwrap_or(0)
}

/// As in every MySQL client, `localhost` means the server's socket. A port after the host overrides the other.
pub fn address(host: &[u8], port: u16, socket: Option<&[u8]>) -> Address {
    if host.is_empty() || host.eq_ignore_ascii_case(b"localhost") {
        return socket
            .filter(|socket| !socket.is_empty())
            .map(|socket| Address::Unix(path(socket)))
            .unwrap_or_default();
    }
    let host = String::from_utf8_lossy(host);
    let joined = host.rsplit_once(':').filter(|(name, _)| name.ends_with(']') || !name.contains(':'));
    let (host, port) = joined.and_then(|(name, port)| Some((name, port.parse().ok()?))).unwrap_or((&host, port));
    Address::Tcp { host: host.into(), port: if port == 0 { 3306 } else { port } }
}

/// What `mysqlnd` would call itself. Programs look for that word to learn what the client can do.
pub fn client_info(cx: &mut Context) -> Result<Str> {
    let version = cx.constant(b"PHP_VERSION")?.unwrap_or_default().to_str(cx)?;
    Ok(Str::new(&cat!("mysqlnd ", version)))
}

/// The connections of a process.
#[derive(Default)]
pub struct Pool {
    idle: RefCell<Vec<(Plan, Connection)>>,
    pub in_use: Cell<usize>,
    pub persistent_in_use: Cell<usize>,
}

impl Pool {
    pub fn of(cx: &mut Context) -> Rc<Self> {
        Rc::clone(cx.process_state())
    }

    pub fn idle_count(&self) -> usize {
        self.idle.borrow().len()
    }

    fn position(&self, plan: &Plan) -> Option<usize> {
        self.idle.borrow().iter().rposition(|(other, _)| other.pool == plan.pool && other.options == plan.options)
    }

    pub fn can_supply(&self, plan: &Plan) -> bool {
        self.position(plan).is_some()
    }

    /// An idle connection that still answers.
    fn take(&self, plan: &Plan) -> Option<Connection> {
        std::iter::from_fn(|| self.position(plan).map(|index| self.idle.borrow_mut().swap_remove(index).1))
            .find_map(|mut connection| connection.command(Command::Ping, &[]).is_ok().then_some(connection))
    }

    /// Keeps a connection once the server has forgotten its transaction, locks, variables and temporary tables.
    fn keep(&self, plan: &Plan, mut connection: Connection) {
        let options = &plan.options;
        let charset = options.charset.unwrap_or(connection.greeting.charset);
        let several = options.capabilities.contains(Capabilities::CLIENT_MULTI_STATEMENTS);
        if connection.phase() == Phase::Ready
            && connection.change_user(&options.login, charset, options).is_ok()
            && connection.allow_several_statements(several).is_ok()
        {
            self.idle.borrow_mut().push((plan.clone(), connection));
        }
    }

    fn count(&self, plan: &Plan, change: isize) {
        self.in_use.update(|count| count.saturating_add_signed(change));
        self.persistent_in_use.update(|count| count.saturating_add_signed(change * isize::from(plan.pool.is_some())));
    }
}

/// An open connection, which its statements and results share.
pub struct Session {
    connection: RefCell<Connection>,
    pub plan: Plan,
    /// These start as planned, and may change.
    pub files: RefCell<LocalFiles>,
    /// Gone once the session is closed.
    pool: Cell<Option<Rc<Pool>>>,
}

impl Session {
    pub fn open(cx: &mut Context, mut plan: Plan) -> Attempt<Rc<Self>> {
        let options = &mut plan.options;
        options.connect_timeout =
            options.connect_timeout.or_else(|| seconds(integer_setting(cx, "default_socket_timeout")));
        options.read_timeout =
            options.read_timeout.or_else(|| seconds(integer_setting(cx, "mysqlnd.net_read_timeout")));
        let pool = Pool::of(cx);
        let mut connection = pool.take(&plan).map_or_else(|| Connection::open(&plan.options), Ok)?;
        connection.status.affected_rows = Some(0);
        pool.count(&plan, 1);
        let session =
            Self { connection: connection.into(), files: plan.files.clone().into(), plan, pool: Some(pool).into() };
        for sql in &session.plan.initial_commands {
            session.query(cx, sql)?;
            session.connection().skip_replies()?;
        }
        Ok(Rc::new(session))
    }

    /// Hold it across nothing that runs PHP code.
    pub fn connection(&self) -> RefMut<'_, Connection> {
        self.connection.borrow_mut()
    }

    pub fn inspect(&self) -> std::cell::Ref<'_, Connection> {
        self.connection.borrow()
    }

    /// Whatever still shares the session finds it closed, and so cannot reach a connection that is back in the pool.
    pub fn close(&self) {
        let connection = self.connection.take();
        if let Some(pool) = self.pool.take() {
            pool.count(&self.plan, -1);
            if self.plan.pool.is_some() {
                pool.keep(&self.plan, connection);
            }
        }
    }

    /// Runs SQL up to the first row, if there are any.
    pub fn query(&self, cx: &mut Context, sql: &[u8]) -> Attempt {
        self.connection().send_query(sql)?;
        self.read_reply(cx)
    }

    /// Moves to the reply to the next statement of a command, if there is one.
    pub fn next_reply(&self, cx: &mut Context) -> Attempt<bool> {
        if self.connection().phase() != Phase::NextReply {
            return Ok(false);
        }
        self.connection().await_next_reply()?;
        self.read_reply(cx).map(|()| true)
    }

    pub fn read_reply(&self, cx: &mut Context) -> Attempt {
        loop {
            let Reply::FileRequest(name) = self.connection().read_reply()? else { return Ok(()) };
            match self.open_requested(cx, &name) {
                Ok(file) => self.connection().send_file(file)?,
                Err(fault) => return Err(self.withhold_file(fault)),
            }
        }
    }

    /// The server may ask for any file at all, whatever the query said.
    fn open_requested(&self, cx: &mut Context, name: &[u8]) -> Attempt<File> {
        let (mut file, files) = (path(name), self.files.borrow().clone());
        if !files.allows_any {
            let forbidden = "LOAD DATA LOCAL INFILE is forbidden, check related settings like \
                mysqli.allow_local_infile|mysqli.local_infile_directory or PDO::MYSQL_ATTR_LOCAL_INFILE|PDO::MYSQL_ATTR_LOCAL_INFILE_DIRECTORY";
            let folder = files.folder.ok_or_else(|| Error::client(2068, forbidden))?;
            let folder = (folder.canonicalize())
                .map_err(|_| Error::client(2068, "LOAD DATA LOCAL INFILE DIRECTORY is unavailable"))?;
            let restricted = "LOAD DATA LOCAL INFILE DIRECTORY restriction in effect. Unable to open file";
            let inside = file.canonicalize().ok().filter(|file| file.starts_with(folder));
            file = inside.ok_or_else(|| Error::client(2068, restricted))?;
        }
        if !cx.may_reach(file.as_os_str().as_bytes())? {
            return Err(Error::client(2000, "open_basedir restriction in effect. Unable to open file").into());
        }
        Ok(File::open(file).map_err(|_| Error::client(7890, cat!("Can't find file '", name, "'.")))?)
    }

    /// Sends an empty file, which keeps the connection usable.
    fn withhold_file(&self, fault: Fault) -> Fault {
        let mut connection = self.connection();
        _ = connection.send_file(std::io::empty()).and_then(|()| connection.skip_replies());
        if let Fault::Database(error) = &fault {
            _ = connection.refuse::<()>(error.clone());
        }
        fault
    }

    /// As `127.0.0.1 via TCP/IP`.
    pub fn host_info(&self) -> Str {
        match &self.plan.options.address {
            Address::Tcp { host, .. } => Str::new(&cat!(host, " via TCP/IP")),
            Address::Unix(_) => "Localhost via UNIX socket".into(),
        }
    }

    pub fn statistics(&self) -> client::Result<Str> {
        self.connection().command(Command::Statistics, &[]).map(|text| Str::new(&text))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}
