//! Drivers that extensions offer: the traits of [`crate::driver`] over the PHP interfaces in `mod.php`.

mod placeholders;
mod statement;

use std::any::Any;
use std::rc::Rc;

use howdah_ext_api::linked::*;

use self::placeholders::{Dialect, Template};
use self::statement::Rows;
use crate::attributes;
use crate::driver::{Attempt, Connection, Diagnosis, Fault, Login, ParameterType, Statement, Transaction};
use crate::handle;

howdah_ext_api::declarations!("service/mod");

const FAILURE: &str = r"Howdah\Pdo\Failure";

/// The classes of the drivers, under the prefixes of their DSNs.
pub fn drivers(cx: &mut Context) -> Result<Array> {
    Ok(cx.call_function(r"Howdah\services", &["pdo_driver".into()])?.into_array().unwrap_or_default())
}

/// Stops a driver's `Failure`, and lets any other exception go on.
fn diagnose(cx: &mut Context, throw: Throw) -> Result<Diagnosis> {
    let exception = cx.catch(throw)?;
    if !cx.is_instance(&exception, FAILURE) {
        return Err(cx.throw(exception));
    }
    let mut part = |name: &str| cx.get_property(&exception, &name.into(), None);
    let (state, code, message) = (part("state")?, part("number")?.as_int(), part("text")?);
    Ok(Diagnosis { state: state.to_str(cx)?, code, message: message.to_str(cx)? })
}

fn fault(cx: &mut Context, throw: Throw) -> Fault {
    diagnose(cx, throw).map_or_else(Fault::Thrown, Fault::Database)
}

fn ask(cx: &mut Context, object: &Object, method: &str, arguments: &[Value]) -> Attempt<Value> {
    cx.call_method(object, method, arguments).map_err(|throw| fault(cx, throw))
}

fn attribute(cx: &mut Context, object: &Object, attribute: i64) -> Attempt<Option<Value>> {
    Ok(ask(cx, object, "getAttribute", &[attribute.into()])?.as_array().and_then(|list| list.get(0).cloned()))
}

#[derive(Clone)]
struct Database {
    object: Object,
    dialect: Dialect,
}

pub fn connect(cx: &mut Context, class: &Str, source: &[u8], login: &Login<'_>) -> Attempt<Rc<dyn Connection>> {
    let arguments = [source.into(), login.user.into(), login.password.into(), login.options.into(), login.pool.into()];
    let object = cx.construct(&String::from_utf8_lossy(class), &arguments).map_err(|throw| fault(cx, throw))?;
    let dialect = Dialect::from_bits_retain(ask(cx, &object, "dialect", &[])?.to_int_silently());
    Ok(Rc::new(Database { object, dialect }))
}

impl Connection for Database {
    fn execute(&self, cx: &mut Context, sql: &Str) -> Attempt<i64> {
        Ok(ask(cx, &self.object, "execute", &[sql.into()])?.to_int_silently())
    }

    fn prepare(self: Rc<Self>, cx: &mut Context, sql: &Str, options: &Array) -> Attempt<Option<Rc<dyn Statement>>> {
        let template = Template::parse(sql, self.dialect);
        // An emulated statement has this fault only once it is executed.
        if let Err(fault) = template.check()
            && !self.attribute(cx, attributes::EMULATE_PREPARES)?.is_some_and(|emulates| emulates.to_bool())
        {
            return Err(fault);
        }
        let statement = ask(cx, &self.object, "prepare", &[template.native().into(), options.into()])?;
        let Some(statement) = statement.into_object() else { return Ok(None) };
        Ok(Some(Rc::new(Rows::new(cx, self, statement, template)?)))
    }

    fn quote(&self, cx: &mut Context, text: &Str, kind: ParameterType) -> Attempt<Str> {
        Ok(ask(cx, &self.object, "quote", &[text.into(), kind.0.into()])?.to_str(cx)?)
    }

    fn transact(&self, cx: &mut Context, step: Transaction) -> Attempt {
        self.execute(cx, &step.sql().into()).map(drop)
    }

    fn is_in_transaction(&self, cx: &mut Context) -> Result<bool> {
        Ok(cx.call_method(&self.object, "isInTransaction", &[])?.to_bool())
    }

    fn last_insert_id(&self, cx: &mut Context, sequence: Option<&Str>) -> Attempt<Str> {
        Ok(ask(cx, &self.object, "lastInsertId", &[sequence.into()])?.to_str(cx)?)
    }

    fn attribute(&self, cx: &mut Context, number: i64) -> Attempt<Option<Value>> {
        attribute(cx, &self.object, number)
    }

    fn set_attribute(&self, cx: &mut Context, attribute: i64, value: &Value) -> Attempt<bool> {
        Ok(ask(cx, &self.object, "setAttribute", &[attribute.into(), value.clone()])?.to_bool())
    }

    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.object(&self.object);
    }

    fn release(&self) {
        let database = self.clone();
        Errand::new(move |cx| {
            match database.is_in_transaction(cx)?.then(|| database.transact(cx, Transaction::RollBack)) {
                Some(Err(Fault::Thrown(throw))) => Err(throw),
                _ => Ok(()),
            }
        })
        .schedule();
    }
}

impl Functions for Natives {
    fn call(cx: &mut Context, pdo: &Object, method: &Str, arguments: &[Value]) -> Result<Value> {
        let Some(this) = This::of(pdo) else { return Ok(false.into()) };
        let result = handle::attempt(cx, this, |cx, connection| {
            let method = String::from_utf8_lossy(method);
            let database = (&*connection as &dyn Any).downcast_ref::<Database>();
            match database.filter(|database| cx.method(&database.object, &method).is_some()) {
                Some(database) => ask(cx, &database.object, &method, arguments),
                None => Err(cx.error("Error", cat!("Call to undefined method ", cx.called_name(), "()")).into()),
            }
        })?;
        Ok(result.unwrap_or(false.into()))
    }
}
