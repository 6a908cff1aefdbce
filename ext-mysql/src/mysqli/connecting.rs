//! From a script's options, arguments and settings to an open session.

use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::client::{Capabilities, Charset, Error, Login};
use crate::session::{Attempt, LocalFiles, Plan, Pool, Session, address, integer_setting, path, seconds};

// `MYSQLI_OPT_*` and their kin.
const CONNECT_TIMEOUT: i64 = 0;
const INIT_COMMAND: i64 = 3;
const DEFAULT_FILE: i64 = 4;
const DEFAULT_GROUP: i64 = 5;
const CHARSET_NAME: i64 = 7;
const LOCAL_INFILE: i64 = 8;
const READ_TIMEOUT: i64 = 11;
const VERIFY_SERVER: i64 = 21;
const SERVER_PUBLIC_KEY: i64 = 35;
const EXPIRED_PASSWORDS: i64 = 37;
const LOCAL_FOLDER: i64 = 43;
const NATIVE_NUMBERS: i64 = 201;
const COMMAND_BUFFER_SIZE: i64 = 202;
const READ_BUFFER_SIZE: i64 = 203;

/// `MYSQLI_CLIENT_SSL_DONT_VERIFY_SERVER_CERT`, which is PHP's own and never reaches the server.
const SKIP_VERIFICATION: i64 = 64;

/// What `mysqli::options` and `ssl_set` have chosen.
#[derive(Clone, Default)]
pub struct Choices {
    pub plan: Plan,
    pub has_native_numbers: bool,
}

fn is_on(cx: &mut Context, setting: &str) -> bool {
    cx.setting(setting).is_some_and(|text| howdah_ext_api::is_on(&text))
}

fn filled_setting(cx: &mut Context, name: &str) -> Option<Str> {
    cx.setting(name).filter(|text| !text.is_empty())
}

impl Choices {
    pub fn from_settings(cx: &mut Context) -> Self {
        let allows_any = is_on(cx, "mysqli.allow_local_infile");
        let folder = filled_setting(cx, "mysqli.local_infile_directory").map(|folder| path(&folder));
        Self { plan: Plan { files: LocalFiles { allows_any, folder }, ..Plan::default() }, has_native_numbers: false }
    }

    /// False for an option that there is not.
    pub fn set(&mut self, cx: &mut Context, option: i64, value: &Value) -> Attempt<bool> {
        let (plan, expiry) = (&mut self.plan, Capabilities::CLIENT_CAN_HANDLE_EXPIRED_PASSWORDS);
        match option {
            CONNECT_TIMEOUT => plan.options.connect_timeout = seconds(value.to_int(cx)?),
            READ_TIMEOUT => plan.options.read_timeout = seconds(value.to_int(cx)?),
            INIT_COMMAND => plan.initial_commands.push(value.to_str(cx)?.to_vec()),
            CHARSET_NAME => {
                let charset = Charset::named(&value.to_str(cx)?);
                plan.options.charset = Some(charset.ok_or_else(|| Error::client(2019, "Unknown character set"))?);
            }
            LOCAL_INFILE => plan.files.allows_any = value.to_int(cx)? != 0,
            LOCAL_FOLDER => {
                plan.files.folder = Some(value.to_str(cx)?).filter(|name| !name.is_empty()).map(|name| path(&name))
            }
            VERIFY_SERVER => plan.options.tls.verifies = Some(value.to_int(cx)? != 0).filter(|&verifies| verifies),
            SERVER_PUBLIC_KEY => {
                let file = value.to_str(cx)?;
                plan.read_server_key(cx, &file)?;
            }
            EXPIRED_PASSWORDS => plan.options.capabilities.set(expiry, value.to_int(cx)? != 0),
            NATIVE_NUMBERS => self.has_native_numbers = value.to_int(cx)? != 0,
            // PHP's own client reads no option files either, and buffers here size themselves.
            DEFAULT_FILE | DEFAULT_GROUP | COMMAND_BUFFER_SIZE | READ_BUFFER_SIZE => {}
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The arguments of `real_connect`.
pub struct Target<'a> {
    pub host: Option<&'a Str>,
    pub user: Option<&'a Str>,
    pub password: Option<&'a Str>,
    pub database: Option<&'a Str>,
    pub port: Option<i64>,
    pub socket: Option<&'a Str>,
    pub flags: i64,
}

impl Target<'_> {
    /// `None`, after a warning, if the settings allow no more connections.
    pub fn open(&self, cx: &mut Context, mut plan: Plan) -> Attempt<Option<Rc<Session>>> {
        let filled = |text: Option<&Str>| text.filter(|text| !text.is_empty()).cloned();
        let host = filled(self.host).or_else(|| cx.setting("mysqli.default_host")).unwrap_or_default();
        let persistent_host = host.get(..2).filter(|prefix| prefix.eq_ignore_ascii_case(b"p:")).map(|_| &host[2..]);
        if persistent_host.is_some() && is_on(cx, "mysqli.allow_persistent") {
            plan.pool = Some(b"mysqli".into());
        } else if persistent_host.is_some() {
            cx.warn("Persistent connections are disabled. Downgrading to normal")?;
        }
        let socket = filled(self.socket).or_else(|| cx.setting("mysqli.default_socket"));
        let port = self.port.filter(|&port| port != 0).unwrap_or_else(|| integer_setting(cx, "mysqli.default_port"));
        let mut or_setting = |given: Option<&Str>, name| {
            given.cloned().or_else(|| cx.setting(name)).map_or(Vec::new(), |text| text.to_vec())
        };
        let options = &mut plan.options;
        options.address = address(persistent_host.unwrap_or(&host), port as u16, socket.as_deref());
        options.login = Login {
            user: or_setting(self.user, "mysqli.default_user"),
            password: or_setting(self.password, "mysqli.default_pw"),
            database: self.database.map_or(Vec::new(), |name| name.to_vec()),
        };
        // Only `multi_query` may run several statements.
        let flags = Capabilities::from_bits_retain(self.flags as u32) - Capabilities::CLIENT_MULTI_STATEMENTS;
        options.capabilities |= flags;
        if flags.contains(Capabilities::CLIENT_SSL_VERIFY_SERVER_CERT) {
            options.tls.verifies = Some(true);
        } else if self.flags & SKIP_VERIFICATION != 0 {
            options.tls.verifies = Some(false);
        }
        if has_room(cx, &plan)? { Session::open(cx, plan).map(Some) } else { Ok(None) }
    }
}

fn has_room(cx: &mut Context, plan: &Plan) -> Result<bool> {
    let pool = Pool::of(cx);
    let persistent = (plan.pool.is_some()).then(|| pool.persistent_in_use.get() + pool.idle_count());
    let limits = [
        ("mysqli.max_links", "links", Some(pool.in_use.get())),
        ("mysqli.max_persistent", "persistent links", persistent),
    ];
    for (setting, kind, count) in limits {
        if let (Ok(limit), Some(count)) = (usize::try_from(integer_setting(cx, setting)), count)
            && count >= limit
            && !pool.can_supply(plan)
        {
            return cx.warn(cat!("Too many open ", kind, " (", count, ")")).map(|()| false);
        }
    }
    Ok(true)
}
