//! From a DSN and the options of PDO's constructor to a plan for connecting.

use howdah_ext_api::loadable::*;

use crate::client::{Capabilities, Charset, Error, Login};
use crate::session::{Attempt, Plan, address, path, seconds};

// `PDO::ATTR_*` and `Pdo\Mysql::ATTR_*`
const TIMEOUT: i64 = 2;
pub const LOCAL_INFILE: i64 = 1001;
const INIT_COMMAND: i64 = 1002;
const COMPRESS: i64 = 1003;
const FOUND_ROWS: i64 = 1005;
const IGNORE_SPACE: i64 = 1006;
const SSL_KEY: i64 = 1007;
const SSL_CERT: i64 = 1008;
const SSL_CA: i64 = 1009;
const SSL_CAPATH: i64 = 1010;
const SSL_CIPHER: i64 = 1011;
const SERVER_PUBLIC_KEY: i64 = 1012;
const MULTI_STATEMENTS: i64 = 1013;
const SSL_VERIFY_SERVER_CERT: i64 = 1014;
pub const LOCAL_INFILE_DIRECTORY: i64 = 1015;

const DEFAULT_TIMEOUT_SECONDS: i64 = 30;

/// The last value that a DSN gives to a name. Two semicolons in a value stand for one.
fn parameter(mut source: &[u8], wanted: &str) -> Option<Vec<u8>> {
    let mut found = None;
    while let Some(sign) = source.iter().position(|&byte| byte == b'=') {
        let (name, mut value) = (source[..sign].trim_ascii_start(), Vec::new());
        source = &source[sign + 1..];
        while let [byte, rest @ ..] = source {
            source = rest;
            match (byte, rest) {
                (b';', [b';', rest @ ..]) => source = rest,
                (b';', _) => break,
                _ => {}
            }
            value.push(*byte);
        }
        found = (name == wanted.as_bytes()).then_some(value).or(found);
    }
    found
}

fn apply(cx: &mut Context, plan: &mut Plan, option: i64, value: &Value) -> Result {
    let mut text = || value.to_str(cx).map(|text| (!text.is_empty()).then_some(text));
    let (capabilities, tls) = (&mut plan.options.capabilities, &mut plan.options.tls);
    match option {
        TIMEOUT => plan.options.connect_timeout = seconds(value.to_int(cx)?),
        LOCAL_INFILE => plan.files.allows_any = value.to_bool(),
        LOCAL_INFILE_DIRECTORY => plan.files.folder = text()?.map(|name| path(&name)),
        INIT_COMMAND => plan.initial_commands.extend(text()?.map(|sql| sql.to_vec())),
        COMPRESS => capabilities.set(Capabilities::CLIENT_COMPRESS, value.to_bool()),
        FOUND_ROWS => capabilities.set(Capabilities::CLIENT_FOUND_ROWS, value.to_bool()),
        IGNORE_SPACE => capabilities.set(Capabilities::CLIENT_IGNORE_SPACE, value.to_bool()),
        MULTI_STATEMENTS => capabilities.set(Capabilities::CLIENT_MULTI_STATEMENTS, value.to_bool()),
        SSL_KEY => tls.key = text()?.map(|name| path(&name)),
        SSL_CERT => tls.certificate = text()?.map(|name| path(&name)),
        SSL_CA => tls.authority = text()?.map(|name| path(&name)),
        SSL_CAPATH => tls.authority_folder = text()?.map(|name| path(&name)),
        SSL_CIPHER => tls.ciphers = text()?.map(|list| path(&list).to_string_lossy().into()),
        SSL_VERIFY_SERVER_CERT => tls.verifies = Some(value.to_bool()),
        SERVER_PUBLIC_KEY => text()?.map_or(Ok(()), |file| plan.read_server_key(cx, &file))?,
        _ => {}
    }
    Ok(())
}

pub fn plan(
    cx: &mut Context,
    source: &[u8],
    user: Option<&Str>,
    password: Option<&Str>,
    options: &Array,
) -> Attempt<Plan> {
    let mut plan = Plan::default();
    let given = |name| parameter(source, name);
    let port = given("port").and_then(|port| String::from_utf8(port).ok()?.trim().parse().ok());
    let socket = given("unix_socket").or_else(|| cx.setting("pdo_mysql.default_socket").map(|name| name.to_vec()));
    plan.options.address = address(&given("host").unwrap_or_default(), port.unwrap_or(0), socket.as_deref());
    let [user, password, database] = [(user, "user"), (password, "password"), (None, "dbname")]
        .map(|(argument, name)| argument.map(|text| text.to_vec()).or_else(|| given(name)).unwrap_or_default());
    plan.options.login = Login { user, password, database };
    let charset =
        given("charset").map(|name| Charset::named(&name).ok_or_else(|| Error::client(2019, "Unknown character set")));
    plan.options.charset = charset.transpose()?;
    plan.options.capabilities = Capabilities::CLIENT_MULTI_STATEMENTS;
    plan.options.connect_timeout = seconds(DEFAULT_TIMEOUT_SECONDS);
    for (option, value) in options {
        option.as_int().map_or(Ok(()), |option| apply(cx, &mut plan, option, &value))?;
    }
    Ok(plan)
}
