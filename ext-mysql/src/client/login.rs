//! Opening a connection: the handshake, TLS and authentication.

use std::time::Duration;

use mysql_common::auth::plugins::{self, AuthProc, ChallengeResponsePlugin};
use mysql_common::io::{BufMutExt, ParseBuf};
use mysql_common::packets::AuthPlugin;

use super::channel::{Channel, LARGEST_PAYLOAD};
use super::connection::{END, FAILURE, OK};
use super::transport::Transport;
use super::{Address, Capabilities, Charset, Command, Connection, Error, Phase, Result, StatusFlags, Tls};

const ALWAYS_WANTED: Capabilities = Capabilities::CLIENT_LONG_PASSWORD
    .union(Capabilities::CLIENT_LONG_FLAG)
    .union(Capabilities::CLIENT_PROTOCOL_41)
    .union(Capabilities::CLIENT_TRANSACTIONS)
    .union(Capabilities::CLIENT_SECURE_CONNECTION)
    .union(Capabilities::CLIENT_MULTI_RESULTS)
    .union(Capabilities::CLIENT_PS_MULTI_RESULTS)
    .union(Capabilities::CLIENT_LOCAL_FILES)
    .union(Capabilities::CLIENT_PLUGIN_AUTH)
    .union(Capabilities::CLIENT_PLUGIN_AUTH_LENENC_CLIENT_DATA);

/// The others would change the format of replies.
const OPTIONAL: Capabilities = Capabilities::CLIENT_FOUND_ROWS
    .union(Capabilities::CLIENT_NO_SCHEMA)
    .union(Capabilities::CLIENT_COMPRESS)
    .union(Capabilities::CLIENT_IGNORE_SPACE)
    .union(Capabilities::CLIENT_INTERACTIVE)
    .union(Capabilities::CLIENT_SSL)
    .union(Capabilities::CLIENT_MULTI_STATEMENTS)
    .union(Capabilities::CLIENT_CAN_HANDLE_EXPIRED_PASSWORDS);

const NATIVE_PLUGIN: &[u8] = b"mysql_native_password";
/// Starts a packet that is meant for the authentication plugin.
const PLUGIN_DATA: u8 = 1;

#[derive(Clone, Default, PartialEq)]
pub struct Login {
    pub user: Vec<u8>,
    pub password: Vec<u8>,
    pub database: Vec<u8>,
}

/// All that tells one connection from another.
#[derive(Clone, PartialEq)]
pub struct Options {
    pub address: Address,
    pub login: Login,
    pub capabilities: Capabilities,
    /// By default, the server's.
    pub charset: Option<Charset>,
    pub tls: Tls,
    /// The server's RSA key in PEM, for sending a password without TLS. By default the server is asked for it.
    pub server_key: Option<Vec<u8>>,
    pub connect_timeout: Option<Duration>,
    pub read_timeout: Option<Duration>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            address: Address::Unix(Default::default()),
            login: Login::default(),
            capabilities: Capabilities::empty(),
            charset: None,
            tls: Tls::default(),
            server_key: None,
            connect_timeout: None,
            read_timeout: None,
        }
    }
}

/// What a server says first.
#[derive(Clone, Default)]
pub struct Greeting {
    pub protocol: u8,
    pub version: Vec<u8>,
    pub connection_id: u32,
    pub charset: Charset,
    capabilities: u32,
    status: u16,
    plugin: Vec<u8>,
    nonce: Vec<u8>,
}

impl Greeting {
    fn parse(payload: &[u8]) -> Option<Self> {
        let mut packet = ParseBuf(payload);
        let (protocol, version) = (packet.checked_eat_u8()?, until_nul(&mut packet));
        let connection_id = packet.checked_eat_u32_le()?;
        let mut nonce = packet.checked_eat(9)?[..8].to_vec();
        let (low, charset) = (packet.checked_eat_u16_le()?, packet.checked_eat_u8()?);
        let (status, high) = (packet.checked_eat_u16_le()?, packet.checked_eat_u16_le()?);
        let nonce_length = packet.checked_eat(11)?[0];
        nonce.extend(&packet.checked_eat(usize::from(nonce_length).saturating_sub(8).max(13))?[..12]);
        Some(Self {
            protocol,
            // MariaDB puts this in front for the sake of old replicas.
            version: version.strip_prefix(b"5.5.5-").unwrap_or(version).into(),
            connection_id,
            charset: Charset::with_number(charset).unwrap_or_default(),
            capabilities: u32::from(high) << 16 | u32::from(low),
            status,
            plugin: until_nul(&mut packet).into(),
            nonce,
        })
    }

    /// As 80036 for 8.0.36.
    pub fn version_number(&self) -> i64 {
        let parts = self.version.split(|byte| !byte.is_ascii_digit());
        let numbers = parts.map(|part| str::from_utf8(part).ok().and_then(|part| part.parse::<u16>().ok()));
        numbers.chain([None; 3]).take(3).fold(0, |version, part| version * 100 + i64::from(part.unwrap_or(0)))
    }
}

fn until_nul<'a>(packet: &mut ParseBuf<'a>) -> &'a [u8] {
    let mut parts = packet.0.splitn(2, |&byte| byte == 0);
    let text = parts.next().unwrap_or_default();
    packet.0 = parts.next().unwrap_or_default();
    text
}

/// Whatever follows a NUL in the text would be taken for the next field, so it is left off.
fn put_with_nul(packet: &mut Vec<u8>, text: &[u8]) {
    packet.extend(until_nul(&mut ParseBuf(text)));
    packet.push(0);
}

/// What an authentication plugin is told.
#[derive(Clone, Copy)]
struct Secrets<'a> {
    password: &'a [u8],
    server_key: Option<&'a [u8]>,
    connection: &'a Connection,
}

impl plugins::Context for Secrets<'_> {
    fn pass(&self) -> &[u8] {
        self.password
    }

    fn is_ipc_transport(&self) -> bool {
        matches!(self.connection.channel.transport, Transport::Unix(_))
    }

    fn is_tls_transport(&self) -> bool {
        matches!(self.connection.channel.transport, Transport::Tls(_))
    }

    fn scramble(&self) -> &[u8] {
        &self.connection.greeting.nonce
    }

    fn server_key_pem(&self) -> Option<&[u8]> {
        self.server_key
    }
}

impl Connection {
    pub fn open(options: &Options) -> Result<Self> {
        let mut connection = Self::default();
        connection.channel = Channel::new(Transport::open(&options.address, options.connect_timeout)?);
        connection.channel.transport.set_read_timeout(options.read_timeout)?;
        connection.greeting = match connection.channel.receive()? {
            [FAILURE, error @ ..] => return Err(Error::parse(error)),
            greeting => Greeting::parse(greeting).ok_or_else(Error::malformed)?,
        };
        connection.status.flags = StatusFlags::from_bits_retain(connection.greeting.status);
        connection.charset = options.charset.unwrap_or(connection.greeting.charset);
        // PHP gives every failure to log in the general state.
        connection.answer_greeting(options).map_err(|error| Error::client(error.code, error.message))?;
        Ok(connection)
    }

    fn answer_greeting(&mut self, options: &Options) -> Result {
        let (login, offered) = (&options.login, Capabilities::from_bits_retain(self.greeting.capabilities));
        let mut wanted = ALWAYS_WANTED | options.capabilities & OPTIONAL;
        wanted.set(Capabilities::CLIENT_CONNECT_WITH_DB, !login.database.is_empty());
        let wants_tls = wanted.contains(Capabilities::CLIENT_SSL) || options.tls.is_configured();
        if wants_tls && !offered.contains(Capabilities::CLIENT_SSL) {
            return Err(Error::client(2026, "SSL connection error: SSL is required but the server doesn't support it"));
        }
        wanted.set(Capabilities::CLIENT_SSL, wants_tls);
        let agreed = wanted & offered;

        let mut opening = [agreed.bits(), LARGEST_PAYLOAD as u32].map(u32::to_le_bytes).concat();
        opening.push(self.charset.number());
        opening.resize(32, 0);
        if wants_tls {
            self.channel.send(|packet| packet.extend(&opening))?;
            self.channel.transport =
                std::mem::take(&mut self.channel.transport).secure(&options.tls, &options.address)?;
        }
        // A server that wants another plugin than the one we answer with asks again.
        if !matches!(AuthPlugin::from_bytes(&self.greeting.plugin), AuthPlugin::CachingSha2Password) {
            self.greeting.plugin = NATIVE_PLUGIN.into();
        }
        let (plugin, proof) = self.start_plugin(login, options)?;
        self.channel.send(|packet| {
            packet.extend(&opening);
            put_with_nul(packet, &login.user);
            packet.put_lenenc_str(&proof);
            if agreed.contains(Capabilities::CLIENT_CONNECT_WITH_DB) {
                put_with_nul(packet, &login.database);
            }
            put_with_nul(packet, &self.greeting.plugin);
        })?;
        self.authenticate(plugin, login, options)?;
        self.channel.is_compressed = agreed.contains(Capabilities::CLIENT_COMPRESS);
        self.allows_several_statements = agreed.contains(Capabilities::CLIENT_MULTI_STATEMENTS);
        Ok(())
    }

    /// Logs in anew, which makes the server forget all about the session so far.
    pub fn change_user(&mut self, login: &Login, charset: Charset, options: &Options) -> Result {
        let (plugin, mut proof) = self.start_plugin(login, options)?;
        let name = self.greeting.plugin.clone();
        proof.truncate(u8::MAX.into());
        self.send(Command::ChangeUser, |packet| {
            put_with_nul(packet, &login.user);
            packet.push(proof.len() as u8);
            packet.extend(proof);
            put_with_nul(packet, &login.database);
            packet.extend([charset.number(), 0]);
            put_with_nul(packet, &name);
        })?;
        self.guarded(|connection| connection.authenticate(plugin, login, options))?;
        self.charset = charset;
        Ok(())
    }

    /// Starts the plugin that the server last named, and gives its answer to the server's nonce.
    fn start_plugin(&self, login: &Login, options: &Options) -> Result<(AuthProc, Vec<u8>)> {
        let name = &self.greeting.plugin;
        let plugin = Some(AuthPlugin::from_bytes(name)).filter(|plugin| {
            !matches!(plugin, AuthPlugin::MysqlOldPassword | AuthPlugin::Ed25519 | AuthPlugin::Parsec)
        });
        let mut plugin = plugin.and_then(|plugin| AuthProc::init(&plugin).ok()).ok_or_else(|| {
            let problem = b"The server requested authentication method unknown to the client [";
            Error::client(2054, [problem, &name[..], b"]"].concat())
        })?;
        let proof = self.respond(&mut plugin, &self.greeting.nonce, login, options)?;
        Ok((plugin, proof.unwrap_or_default()))
    }

    fn respond(
        &self,
        plugin: &mut AuthProc,
        challenge: &[u8],
        login: &Login,
        options: &Options,
    ) -> Result<Option<Vec<u8>>> {
        let secrets =
            Secrets { password: &login.password, server_key: options.server_key.as_deref(), connection: self };
        let response = plugin.run(secrets, challenge).map_err(|problem| Error::client(2061, problem.to_string()))?;
        Ok(response.data().map(Vec::from))
    }

    fn authenticate(&mut self, mut plugin: AuthProc, login: &Login, options: &Options) -> Result {
        loop {
            let response = match &self.channel.receive()?.to_vec()[..] {
                [OK, status @ ..] => {
                    self.phase = Phase::Ready;
                    return self.status.read_ok(status).ok_or_else(Error::malformed);
                }
                [FAILURE, error @ ..] => return Err(Error::parse(error)),
                [END, switch @ ..] => {
                    let mut switch = ParseBuf(switch);
                    self.greeting.plugin = until_nul(&mut switch).into();
                    self.greeting.nonce = switch.0.strip_suffix(b"\0").unwrap_or(switch.0).into();
                    let proof;
                    (plugin, proof) = self.start_plugin(login, options)?;
                    Some(proof)
                }
                [PLUGIN_DATA, challenge @ ..] => self.respond(&mut plugin, challenge, login, options)?,
                _ => return Err(Error::malformed()),
            };
            response.map(|response| self.channel.send(|packet| packet.extend(response))).transpose()?;
        }
    }
}
