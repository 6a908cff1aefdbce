//! Operators and casts that a builtin class defines. In a script's class, methods of these names mean nothing.

use howdah_value::number::Number;
use howdah_value::{Object, Result, Value};

use crate::class::Class;
use crate::{Func, Target, Vm};

/// A method as the nearest builtin class has it.
fn builtin_method(object: &Object, name: &str) -> Option<&'static Func> {
    Class::of(object).lineage().find(|class| class.unit.is_builtin())?.method(&name.into())
}

impl Vm {
    /// What the `__operate` of either operand's class makes of an operator, unless both decline.
    pub(crate) fn overloaded(&mut self, operator: &str, left: &Value, right: &Value) -> Result<Option<Value>> {
        for object in [left, right].into_iter().filter_map(Value::as_object) {
            if let Some(func) = builtin_method(object, "__operate").filter(|func| func.is_static()) {
                let target = Target::static_method(func, Class::of(object));
                let result = self.call_target(&target, &[operator.into(), left.clone(), right.clone()])?;
                if !result.is_null() {
                    return Ok(Some(result));
                }
            }
        }
        Ok(None)
    }

    /// What an object's `__toNumber` says that it stands for.
    pub(crate) fn overloaded_number(&mut self, object: &Object) -> Result<Option<Number>> {
        let Some(func) = builtin_method(object, "__tonumber").filter(|func| !func.is_static()) else { return Ok(None) };
        Ok(self.call_method(func, object, &[])?.as_number())
    }
}
