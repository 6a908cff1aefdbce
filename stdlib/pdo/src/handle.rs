//! The `PDO` class.

use std::collections::HashMap;
use std::rc::Rc;

use howdah_ext_api::linked::*;

use crate::attributes::{self, Attributes, Change};
use crate::driver::{Attempt, Connection, Diagnosis, Fault, Login, ParameterType, Transaction};
use crate::statement::Query;
use crate::{error, service, sqlite};

howdah_ext_api::declarations!("handle");

/// A kind of database.
struct Driver {
    /// The prefix of its DSNs.
    name: Str,
    /// The class that an extension offers it as. Only SQLite has none.
    service: Option<Str>,
}

/// The subclass of `PDO` that belongs to a driver.
fn subclass(driver: &[u8]) -> String {
    let (initial, rest) = driver.split_at(driver.len().min(1));
    String::from_utf8_lossy(&cat!("Pdo\\", initial.to_ascii_uppercase(), rest)).into()
}

/// The state of a `PDO`.
#[derive(Default)]
pub(crate) struct Handle {
    connection: Option<Rc<dyn Connection>>,
    driver_name: Str,
    is_persistent: bool,
    pub attributes: Attributes,
    error: Option<Diagnosis>,
    has_been_used: bool,
}

/// The persistent connections that this request has used, by DSN and login. Drivers keep them between requests.
#[derive(Default)]
struct Pool(HashMap<Vec<u8>, Rc<dyn Connection>>);

impl NativeState for Handle {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.connection.iter().filter(|_| !self.is_persistent).for_each(|connection| connection.trace(tracer));
        self.attributes.statement_class.iter().for_each(|class| tracer.array(class));
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // The other owner is the pool.
        if let Some(connection) =
            self.connection.as_ref().filter(|owners| self.is_persistent && Rc::strong_count(owners) == 2)
        {
            connection.release();
        }
    }
}

type Pdo<'a> = This<'a, Handle>;

pub(crate) fn connection(cx: &mut Context, this: Pdo<'_>) -> Result<Rc<dyn Connection>> {
    let connection = this.get().connection.clone();
    connection.ok_or_else(|| cx.error("Error", cat!(this.object().display_name(), " object is uninitialized")))
}

/// Does something with the connection, and records and reports its failure.
pub(crate) fn attempt<T>(
    cx: &mut Context,
    this: Pdo<'_>,
    action: impl FnOnce(&mut Context, Rc<dyn Connection>) -> Attempt<T>,
) -> Result<Option<T>> {
    let connection = connection(cx, this)?;
    this.get_mut().has_been_used = true;
    this.get_mut().error = None;
    match action(cx, connection) {
        Ok(result) => Ok(Some(result)),
        Err(Fault::Thrown(throw)) => Err(throw),
        Err(Fault::Database(diagnosis)) => {
            this.get_mut().error = Some(diagnosis.clone());
            let mode = this.get().attributes.error_mode;
            diagnosis.report(cx, mode).map(|()| None)
        }
    }
}

/// Follows an alias or a `uri:` to the driver, and to the part of the DSN that is the driver's.
fn resolve(cx: &mut Context, dsn: &Str) -> Result<(Driver, Str)> {
    let mut dsn = dsn.clone();
    let mut expected = "must be a valid data source name";
    if !dsn.contains(&b':') {
        dsn = cx.call_function("get_cfg_var", &[cat!("pdo.dsn.", dsn).into()])?.to_str(cx)?;
    }
    if let Some(uri) = dsn.strip_prefix(b"uri:") {
        let reason = "Looking up the DSN from a URI is deprecated due to possible security concerns with DSNs coming from remote URIs";
        cx.raise(Level::DEPRECATED, reason.as_bytes())?;
        let text = cx.call_function("file_get_contents", &[uri.into()])?.to_str(cx)?;
        dsn = text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().into();
        expected = "must be a valid data source URI";
    }
    let colon =
        dsn.iter().position(|&byte| byte == b':').ok_or_else(|| cx.argument_exception("PDOException", 1, expected))?;
    let (name, mut service) = (dsn.slice(..colon), None);
    if name[..] != *b"sqlite" {
        let class = service::drivers(cx)?.get(&name).and_then(Value::as_str).cloned();
        service = Some(class.ok_or_else(|| cx.error("PDOException", "could not find driver"))?);
    }
    Ok((Driver { name, service }, dsn.slice(colon + 1..)))
}

/// Connects to the part of a DSN after its colon.
fn open(cx: &mut Context, this: Pdo<'_>, driver: &Driver, source: &[u8], login: Login<'_>) -> Result {
    let pool_key =
        login.options.get(attributes::PERSISTENT).map(Value::clone_unref).filter(Value::to_bool).map(|name| {
            let [user, password, name] =
                [login.user, login.password, name.as_str()].map(|part| part.cloned().unwrap_or_default());
            Str::new(&cat!(driver.name, ":", source, "\0", user, "\0", password, "\0", name))
        });
    let login = Login { pool: pool_key.as_ref(), ..login };
    let pooled = login.pool.and_then(|key| cx.request_state::<Pool>().0.get(&key[..]).cloned());
    let connection = match (pooled, &driver.service) {
        (Some(connection), _) => Ok(connection),
        (None, Some(class)) => service::connect(cx, class, source, &login),
        (None, None) => sqlite::connect(cx, source, &login),
    };
    let connection = match connection {
        Ok(connection) => connection,
        Err(Fault::Thrown(throw)) => return Err(throw),
        Err(Fault::Database(diagnosis)) => return diagnosis.refuse(cx),
    };
    let mut handle = Handle::default();
    (handle.driver_name, handle.is_persistent) = (driver.name.clone(), pool_key.is_some());
    handle.connection = Some(Rc::clone(&connection));
    *this.get_mut() = handle;
    cx.request_state::<Pool>().0.extend(login.pool.map(|key| (key.to_vec(), connection)));
    for (attribute, value) in login.options {
        if let Some(attribute) = attribute.as_int() {
            set_attribute(cx, this, 4, attribute, &value.unref())?;
        }
    }
    this.get_mut().has_been_used = false;
    Ok(())
}

fn set_attribute(cx: &mut Context, this: Pdo<'_>, position: usize, attribute: i64, value: &Value) -> Result<bool> {
    let is_set = attempt(cx, this, |cx, connection| {
        if attribute == attributes::STATEMENT_CLASS && this.get().is_persistent {
            return Err(Fault::new("HY000", "PDO::ATTR_STATEMENT_CLASS cannot be used with persistent PDO instances"));
        }
        let Some(change) = Change::read(cx, position, attribute, value)? else {
            return connection.set_attribute(cx, attribute, value);
        };
        this.get_mut().attributes.apply(change);
        if attribute == attributes::STRINGIFY {
            // A driver that knows can pass on the database's own text.
            connection.set_attribute(cx, attribute, value)?;
        }
        Ok(true)
    })?;
    Ok(is_set == Some(true))
}

fn transact(cx: &mut Context, this: Pdo<'_>, step: Transaction) -> Result<bool> {
    match (step, connection(cx, this)?.is_in_transaction(cx)?) {
        (Transaction::Begin, true) => Err(cx.error("PDOException", "There is already an active transaction")),
        (Transaction::Commit | Transaction::RollBack, false) => {
            Err(cx.error("PDOException", "There is no active transaction"))
        }
        _ => Ok(attempt(cx, this, |cx, connection| connection.transact(cx, step))?.is_some()),
    }
}

/// Prepares a statement, lets `start` use it, and only then runs the constructor of its class.
fn prepare(
    cx: &mut Context,
    this: Pdo<'_>,
    sql: &Str,
    options: &Array,
    start: impl FnOnce(&mut Context, This<'_, Query>) -> Attempt,
) -> Result<Option<Object>> {
    let prepared = attempt(cx, this, |cx, connection| {
        if sql.is_empty() {
            return Err(cx.argument_error(1, "must not be empty").into());
        }
        let recipe = match options.get(attributes::STATEMENT_CLASS) {
            Some(value) => Some(attributes::statement_class(cx, 2, &value.unref())?),
            None => this.get().attributes.statement_class.clone(),
        };
        let part = |index: i64| recipe.as_ref().and_then(|recipe| recipe.get(index));
        let class = cx.find_class(part(0).and_then(Value::as_str).map_or(&b"PDOStatement"[..], |name| name))?;
        let (Some(class), Some(statement)) = (class, connection.prepare(cx, sql, options)?) else { return Ok(None) };
        let object = cx.instantiate(class)?;
        cx.restore_property(&object, &Str::intern(b"queryString"), sql.into())?;
        if let Some(query) = This::of(&object) {
            *query.get_mut() = Query::new(this, sql, statement);
            start(cx, query)?;
        }
        if let Some(constructor) = recipe.as_ref().and_then(|_| cx.method(&object, "__construct")) {
            cx.call_with_array(&constructor, &part(1).and_then(Value::as_array).cloned().unwrap_or_default())?;
        }
        Ok(Some(object))
    })?;
    Ok(prepared.flatten())
}

/// For a subclass that is asked to connect through a driver other than its own.
fn misuse(cx: &mut Context, class: &[u8], method: &str, driver: &Driver) -> Throw {
    let misuse = cat!(class, "::", method, "() cannot be used for connecting to the \"", driver.name, "\" driver");
    let advice = cat!("either call ", subclass(&driver.name), "::", method, "() or PDO::", method, "() instead");
    cx.error("PDOException", cat!(misuse, ", ", advice))
}

impl Functions for Natives {
    fn pdo_drivers(cx: &mut Context) -> Result<Array> {
        let mut names: Vec<_> = service::drivers(cx)?.keys().map(Key::to_str).chain(["sqlite".into()]).collect();
        names.sort_by(|left, right| left[..].cmp(right));
        Ok(names.into_iter().collect())
    }
}

impl PDOMethods for Natives {
    fn construct(
        cx: &mut Context,
        this: Pdo<'_>,
        dsn: &Str,
        user: Option<&Str>,
        password: Option<&Str>,
        options: Option<&Array>,
    ) -> Result {
        let (driver, source) = resolve(cx, dsn)?;
        if cx.class_of(this.object()) != cx.class("PDO")? {
            let mut others = Self::pdo_drivers(cx)?.values().filter_map(Value::as_str).cloned().collect::<Vec<_>>();
            others.retain(|name| *name != driver.name);
            if others.iter().any(|name| cx.is_instance(this.object(), &subclass(name))) {
                return Err(misuse(cx, this.object().display_name(), "__construct", &driver));
            }
        }
        open(
            cx,
            this,
            &driver,
            &source,
            Login { user, password, options: options.unwrap_or(&Array::new()), pool: None },
        )
    }

    fn connect(
        cx: &mut Context,
        dsn: &Str,
        user: Option<&Str>,
        password: Option<&Str>,
        options: Option<&Array>,
    ) -> Result<Object> {
        let (driver, source) = resolve(cx, dsn)?;
        let (base, specific) = (cx.class("PDO")?, cx.class(&subclass(&driver.name))?);
        let class = cx.called_class().filter(|&class| class != base).unwrap_or(specific);
        if !cx.is_subclass(class, subclass(&driver.name).as_bytes()) {
            let name = cat!(cx.class_info(class).name);
            return Err(misuse(cx, &name, "connect", &driver));
        }
        let object = cx.instantiate(class)?;
        if let Some(this) = This::of(&object) {
            open(
                cx,
                this,
                &driver,
                &source,
                Login { user, password, options: options.unwrap_or(&Array::new()), pool: None },
            )?;
        }
        Ok(object)
    }

    fn begin_transaction(cx: &mut Context, this: Pdo<'_>) -> Result<bool> {
        transact(cx, this, Transaction::Begin)
    }

    fn commit(cx: &mut Context, this: Pdo<'_>) -> Result<bool> {
        transact(cx, this, Transaction::Commit)
    }

    fn roll_back(cx: &mut Context, this: Pdo<'_>) -> Result<bool> {
        transact(cx, this, Transaction::RollBack)
    }

    fn in_transaction(cx: &mut Context, this: Pdo<'_>) -> Result<bool> {
        connection(cx, this)?.is_in_transaction(cx)
    }

    fn error_code(cx: &mut Context, this: Pdo<'_>) -> Result<Option<Str>> {
        connection(cx, this)?;
        Ok(this.get().has_been_used.then(|| error::error_code(this.get().error.as_ref())))
    }

    fn error_info(cx: &mut Context, this: Pdo<'_>) -> Result<Array> {
        let mut info = error::error_info(this.get().error.as_ref());
        info.set(0, Self::error_code(cx, this)?.unwrap_or_default());
        Ok(info)
    }

    fn exec(cx: &mut Context, this: Pdo<'_>, sql: &Str) -> Result<Option<i64>> {
        if sql.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        attempt(cx, this, |cx, connection| connection.execute(cx, sql))
    }

    fn get_attribute(cx: &mut Context, this: Pdo<'_>, attribute: i64) -> Result<Value> {
        let value = attempt(cx, this, |cx, connection| match attribute {
            attributes::PERSISTENT => Ok(this.get().is_persistent.into()),
            attributes::DRIVER_NAME => Ok(this.get().driver_name.clone().into()),
            _ if let Some(value) = this.get().attributes.get(attribute) => Ok(value),
            _ => (connection.attribute(cx, attribute)?)
                .ok_or_else(|| Fault::new("IM001", "driver does not support that attribute")),
        })?;
        Ok(value.unwrap_or(false.into()))
    }

    fn set_attribute(cx: &mut Context, this: Pdo<'_>, attribute: i64, value: &Value) -> Result<bool> {
        set_attribute(cx, this, 2, attribute, value)
    }

    fn last_insert_id(cx: &mut Context, this: Pdo<'_>, name: Option<&Str>) -> Result<Option<Str>> {
        attempt(cx, this, |cx, connection| connection.last_insert_id(cx, name))
    }

    fn prepare(cx: &mut Context, this: Pdo<'_>, sql: &Str, options: &Array) -> Result<Option<Object>> {
        prepare(cx, this, sql, options, |_, _| Ok(()))
    }

    fn query(
        cx: &mut Context,
        this: Pdo<'_>,
        sql: &Str,
        mode: Option<i64>,
        arguments: &[Value],
    ) -> Result<Option<Object>> {
        prepare(cx, this, sql, &Array::new(), |cx, query| {
            mode.map(|mode| Query::set_fetch_mode(cx, query, 2, mode, arguments)).transpose()?;
            Query::run(cx, query)
        })
    }

    fn quote(cx: &mut Context, this: Pdo<'_>, text: &Str, kind: i64) -> Result<Option<Str>> {
        attempt(cx, this, |cx, connection| connection.quote(cx, text, ParameterType(kind)))
    }

    fn sqlite_create_function(
        cx: &mut Context,
        this: Pdo<'_>,
        name: &Str,
        callback: &Callable,
        arity: i64,
        flags: i64,
    ) -> Result<bool> {
        Ok(sqlite::database(cx, this)?.create_function(name, callback, arity, flags))
    }

    fn sqlite_create_aggregate(
        cx: &mut Context,
        this: Pdo<'_>,
        name: &Str,
        step: &Callable,
        finish: &Callable,
        arity: i64,
    ) -> Result<bool> {
        Ok(sqlite::database(cx, this)?.create_aggregate(name, step, finish, arity))
    }

    fn sqlite_create_collation(cx: &mut Context, this: Pdo<'_>, name: &Str, callback: &Callable) -> Result<bool> {
        Ok(sqlite::database(cx, this)?.create_collation(name, callback))
    }
}
