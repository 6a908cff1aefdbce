//! What PDO asks of a connection.

use std::os::unix::ffi::OsStrExt;
use std::rc::Rc;

use howdah_ext_api::loadable::*;

use super::statement::Query;
use super::{Attributes, Shared, ready, source, throw};
use crate::client::StatusFlags;
use crate::session::{Attempt, Fault, Session, client_info};
use crate::statement::Statement;

howdah_ext_api::declarations!("pdo/connection");

// `PDO::ATTR_*` and `Pdo\Mysql::ATTR_*`
const AUTOCOMMIT: i64 = 0;
const SERVER_VERSION: i64 = 4;
const CLIENT_VERSION: i64 = 5;
const SERVER_INFO: i64 = 6;
const CONNECTION_STATUS: i64 = 7;
const FETCH_TABLE_NAMES: i64 = 14;
const STRINGIFY_FETCHES: i64 = 17;
const EMULATE_PREPARES: i64 = 20;
const DEFAULT_STR_PARAM: i64 = 21;
const USE_BUFFERED_QUERY: i64 = 1000;
const DIRECT_QUERY: i64 = 1004;

// `PDO::PARAM_*`
const LARGE_OBJECT: i64 = 3;
const PLAIN_STRING: i64 = 1 << 29;
const NATIONAL_STRING: i64 = 1 << 30;

/// The server's error for a kind of statement that it cannot prepare.
const CANNOT_PREPARE: u16 = 1295;

#[derive(Default)]
struct Database(Option<Rc<Shared>>);

impl NativeState for Database {}

fn shared(cx: &mut Context, this: This<'_, Database>) -> Result<Rc<Shared>> {
    let shared = this.get().0.clone();
    ready(cx, shared)
}

/// Runs all the statements in SQL, and tells how many rows the first changed.
fn execute(cx: &mut Context, session: &Session, sql: &[u8]) -> Attempt<i64> {
    session.query(cx, sql)?;
    let changes = session.inspect().status.affected_rows.unwrap_or(0);
    loop {
        session.connection().skip_rows()?;
        if !session.next_reply(cx)? {
            return Ok(changes.cast_signed());
        }
    }
}

impl PdoConnectionMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: This<'_, Database>,
        source: &Str,
        user: Option<&Str>,
        password: Option<&Str>,
        options: &Array,
        pool: Option<&Str>,
    ) -> Result {
        let session = source::plan(cx, source, user, password, options).and_then(|mut plan| {
            plan.pool = pool.map(|name| name.to_vec());
            Session::open(cx, plan)
        });
        let attributes = Attributes {
            autocommits: true,
            emulates: true,
            buffers: true,
            stringifies: false,
            names_tables: false,
            quotes_nationally: false,
        };
        let session = session.map_err(|fault| throw(cx, fault))?;
        this.get_mut().0 = Some(Rc::new(Shared { session, attributes: attributes.into() }));
        Ok(())
    }

    fn execute(cx: &mut Context, this: This<'_, Database>, sql: &Str) -> Result<i64> {
        let shared = shared(cx, this)?;
        let changes = execute(cx, &shared.session, sql);
        shared.settle(cx, changes)
    }

    fn prepare(cx: &mut Context, this: This<'_, Database>, sql: &Str, _: &Array) -> Result<Object> {
        let shared = shared(cx, this)?;
        let statement = match (!shared.attributes.get().emulates).then(|| Statement::prepare(&shared.session, sql)) {
            Some(Err(error)) if error.code == CANNOT_PREPARE => None,
            prepared => shared.settle(cx, prepared.transpose().map_err(Fault::from))?,
        };
        cx.instantiate_with(r"Howdah\Mysql\PdoStatement", Query::new(shared, statement))
    }

    fn quote(cx: &mut Context, this: This<'_, Database>, text: &Str, kind: i64) -> Result<Str> {
        let shared = shared(cx, this)?;
        let is_national =
            kind & PLAIN_STRING == 0 && (kind & NATIONAL_STRING != 0 || shared.attributes.get().quotes_nationally);
        let mut quoted = Vec::from(match kind & 0xffff {
            LARGE_OBJECT => "_binary'",
            _ if is_national => "N'",
            _ => "'",
        });
        shared.session.inspect().escape(text, &mut quoted);
        quoted.push(b'\'');
        Ok(Str::new(&quoted))
    }

    fn is_in_transaction(cx: &mut Context, this: This<'_, Database>) -> Result<bool> {
        Ok(shared(cx, this)?.session.inspect().status.flags.contains(StatusFlags::SERVER_STATUS_IN_TRANS))
    }

    fn last_insert_id(cx: &mut Context, this: This<'_, Database>, _: Option<&Str>) -> Result<Str> {
        Ok(Str::new(&cat!(shared(cx, this)?.session.inspect().status.insert_id)))
    }

    fn get_warning_count(cx: &mut Context, this: This<'_, Database>) -> Result<i64> {
        Ok(shared(cx, this)?.session.inspect().status.warnings.into())
    }

    fn get_attribute(cx: &mut Context, this: This<'_, Database>, attribute: i64) -> Result<Array> {
        let shared = shared(cx, this)?;
        let (session, attributes) = (&shared.session, shared.attributes.get());
        let value: Value = match attribute {
            AUTOCOMMIT => attributes.autocommits.into(),
            SERVER_VERSION => session.inspect().greeting.version[..].into(),
            CLIENT_VERSION => client_info(cx)?.into(),
            SERVER_INFO => shared.settle(cx, session.statistics().map_err(Fault::from))?.into(),
            CONNECTION_STATUS => session.host_info().into(),
            FETCH_TABLE_NAMES => attributes.names_tables.into(),
            EMULATE_PREPARES | DIRECT_QUERY => attributes.emulates.into(),
            DEFAULT_STR_PARAM => if attributes.quotes_nationally { NATIONAL_STRING } else { PLAIN_STRING }.into(),
            USE_BUFFERED_QUERY => attributes.buffers.into(),
            source::LOCAL_INFILE => session.plan.files.allows_any.into(),
            source::LOCAL_INFILE_DIRECTORY => {
                session.plan.files.folder.as_ref().map(|name| name.as_os_str().as_bytes()).into()
            }
            _ => return Ok(Array::new()),
        };
        Ok(Array::from_iter([value]))
    }

    fn set_attribute(cx: &mut Context, this: This<'_, Database>, attribute: i64, value: &Value) -> Result<bool> {
        let shared = shared(cx, this)?;
        let (mut attributes, is_on) = (shared.attributes.get(), value.to_bool());
        match attribute {
            AUTOCOMMIT if is_on == attributes.autocommits => {}
            AUTOCOMMIT => {
                let outcome = execute(cx, &shared.session, &cat!("SET AUTOCOMMIT=", i32::from(is_on)));
                attributes.autocommits = shared.settle(cx, outcome).map(|_| is_on)?;
            }
            FETCH_TABLE_NAMES => attributes.names_tables = is_on,
            STRINGIFY_FETCHES => attributes.stringifies = is_on,
            EMULATE_PREPARES | DIRECT_QUERY => attributes.emulates = is_on,
            DEFAULT_STR_PARAM => attributes.quotes_nationally = value.to_int(cx)? == NATIONAL_STRING,
            USE_BUFFERED_QUERY => attributes.buffers = is_on,
            _ => return Ok(false),
        }
        shared.attributes.set(attributes);
        Ok(true)
    }
}
