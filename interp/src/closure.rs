//! Closure objects.

use howdah_bytecode::{Body, Constant, HEADER_REGISTERS, Op};
use howdah_value::{Array, NativeState, Object, Ref, Result, Str, Tag, Tracer, Value};

use crate::call::Target;
use crate::class::{Class, ClassFlags};
use crate::{FramePtr, Func, Vm};

/// The state of a `Closure`: a closure's body with what it captured, or a function or method made callable.
#[repr(C)]
pub struct Closure {
    pub func: Option<&'static Func>,
    /// The object, the called class as an opaque word, or undefined.
    pub this: Value,
    /// A list with one value or reference for each capture.
    pub captures: Array,
    /// A reference for each static variable that has its value, by index.
    pub statics: Array,
    /// As in [`Target`].
    pub magic_name: Option<Str>,
}

impl Default for Closure {
    #[inline]
    fn default() -> Self {
        Self { func: None, this: Value::UNDEF, captures: Array::new(), statics: Array::new(), magic_name: None }
    }
}

impl NativeState for Closure {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.value(&self.this);
        tracer.table(&self.captures);
        tracer.table(&self.statics);
    }

    fn duplicate(&self) -> Option<Self> {
        let mut statics = Array::new();
        self.statics.iter().for_each(|(index, variable)| statics.set(index, Ref::new(variable.clone_unref())));
        Some(Self {
            func: self.func,
            this: self.this.clone(),
            captures: self.captures.clone(),
            statics,
            magic_name: self.magic_name.clone(),
        })
    }
}

impl Closure {
    /// Stands among the captures for a variable that an arrow function found undefined.
    pub const NOT_CAPTURED: Value = Value::opaque(0);

    /// An object's state, if it is a closure. The borrow must end before PHP code runs.
    #[inline(always)]
    pub(crate) fn of<'a>(object: &Object) -> Option<&'a mut Self> {
        // SAFETY: the machine's own code borrows a closure only briefly, and never twice at once.
        Class::of(object)
            .flags
            .contains(ClassFlags::CLOSURE)
            .then(|| unsafe { &mut *object.state_unchecked::<Self>().as_ptr() })
    }

    /// Turns the closure in a frame's header into its `$this` and its captured variables.
    #[inline(always)]
    pub(crate) fn unpack(frame: FramePtr) {
        let (this, keeper) = (frame.register(HEADER_REGISTERS - 1), frame.register(frame.func.closure_register()));
        // SAFETY: a closure's body is called with the closure in the header, and its locals have just been cleared.
        unsafe {
            let object = Value::read(this);
            let closure = &*object.as_object().unwrap_unchecked().state_unchecked::<Self>().as_ptr();
            closure.this.clone().write(this);
            let captures = closure.captures.slots();
            for (index, capture) in captures.iter().enumerate().filter(|(_, capture)| capture.tag() != Tag::Opaque) {
                capture.clone().write(keeper.sub(captures.len()).add(index));
            }
            object.write(keeper);
        }
    }
}

/// The literal that a static variable starts as, if it is one.
fn literal_start(body: &Body, variable: usize) -> Option<&Constant> {
    let mut definitions = body.code.iter().filter(|instruction| instruction.op == Op::DefineStatic);
    let value = definitions.find(|definition| definition.c.index() as usize == variable)?.b;
    value.is_const().then(|| &body.constants[value.index() as usize])
}

impl Vm {
    #[inline]
    pub fn new_closure(&mut self, closure: Closure) -> Result<Object> {
        let class = self.closure_class();
        let object = self.allocate_object(class);
        *object.state::<Closure>().expect("the library gives Closure its state").borrow_mut() = closure;
        Ok(object)
    }

    /// A closure of a body that is written in a frame's function.
    #[inline(always)]
    pub(crate) fn closure_in(&mut self, frame: FramePtr, func: &'static Func, captures: Array) -> Object {
        let class = self.closure_class();
        let object = self.allocate_object(class);
        let closure = Closure::of(&object).expect("the library declares Closure");
        (closure.func, closure.captures) = (Some(func), captures);
        closure.this =
            frame.called_class().filter(|_| func.is_static()).map_or_else(|| frame.this.clone(), Class::to_value);
        object
    }

    pub fn closure_from_target(&mut self, Target { func, this, magic_name }: Target) -> Result<Object> {
        match this.as_object() {
            Some(closure) if func.is_closure() || func.is_invoker() => Ok(closure.clone()),
            _ => self.new_closure(Closure { func: Some(func), this, magic_name, ..Closure::default() }),
        }
    }

    /// What calling an object calls, if it is a closure.
    #[inline]
    pub fn closure_target(&self, object: &Object) -> Option<Target> {
        let closure = Closure::of(object)?;
        let func = closure.func?;
        let this = match func.scope {
            _ if func.is_closure() => object.into(),
            Some(_) => closure.this.clone(),
            // A plain function can be bound to an object, but its machine code would never release one.
            None => Value::UNDEF,
        };
        Some(Target { func, this, magic_name: closure.magic_name.clone() })
    }

    /// A closure's captures by name; then the static variables, null until what gives one its value has run.
    pub fn static_variables(&mut self, func: &'static Func, closure: Option<&Object>) -> Array {
        let (code, mut variables) = (self.link(func), Array::new());
        let closure = closure.and_then(Closure::of).filter(|_| func.is_closure());

        let names = code.body().locals.iter().skip(func.declaration.params.len());
        for (name, capture) in names.zip(closure.iter().flat_map(|closure| closure.captures.values())) {
            if capture.tag() != Tag::Opaque {
                variables.set(&name[..], capture.clone_element());
            }
        }
        for (index, name) in code.body().statics.iter().enumerate() {
            let variable =
                closure.as_ref().map_or_else(|| code.cells[index].get(), |closure| closure.statics.get(index).cloned());
            let value =
                variable.map(Value::into_unref).or_else(|| Some(self.literal_once(literal_start(code.body(), index)?)));
            variables.set(&name[..], value);
        }
        variables
    }
}
