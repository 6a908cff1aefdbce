//! What `Generator`'s methods and Reflection ask of a generator.

use super::{FIRST_KEPT, Generator, Input, Phase, state};
use howdah_bytecode::HEADER_REGISTERS;
use howdah_value::{Array, Object, Result, Throw, Value};

use crate::{FrameFlags, Func, Instr, Vm};

impl Vm {
    pub fn generator_rewind(&mut self, generator: &Object) -> Result {
        self.start_generator(generator)?;
        if state(generator).has_advanced {
            Err(self.error("Exception", "Cannot rewind a generator that was already run"))
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn generator_valid(&mut self, generator: &Object) -> Result<bool> {
        self.start_generator(generator)?;
        Ok(self.with_element(generator, |_| ())?.is_some())
    }

    #[inline]
    pub fn generator_current(&mut self, generator: &Object) -> Result<Value> {
        self.start_generator(generator)?;
        Ok(self.with_element(generator, |state| state.value.clone_unref())?.into())
    }

    #[inline]
    pub fn generator_key(&mut self, generator: &Object) -> Result<Value> {
        self.start_generator(generator)?;
        Ok(self.with_element(generator, |state| state.key.clone())?.into())
    }

    pub fn generator_next(&mut self, generator: &Object) -> Result {
        self.start_generator(generator)?;
        self.step_generator(generator)
    }

    pub fn generator_send(&mut self, generator: &Object, value: Value) -> Result<Value> {
        self.start_generator(generator)?;
        self.generator_resume(generator, value)?;
        self.generator_current(generator)
    }

    pub fn generator_throw(&mut self, generator: &Object, exception: Object) -> Result<Value> {
        if let Err(throw) = self.start_generator(generator) {
            // What ended it on the way to its first element becomes the previous exception.
            let earlier = self.catch_exception(throw)?;
            self.chain_exception(&exception, earlier);
        }
        let Throw = self.throw_object(exception);
        self.resume(generator, Input::Unwind)?;
        self.generator_current(generator)
    }

    pub fn generator_return_value(&mut self, generator: &Object) -> Result<Value> {
        self.start_generator(generator)?;
        state(generator)
            .result
            .clone()
            .ok_or_else(|| self.error("Exception", "Cannot get return value of a generator that hasn't returned"))
    }
}

impl Generator {
    /// The function that it runs.
    pub fn function(&self) -> Option<&'static Func> {
        self.func
    }
}

/// How far a generator that has not finished has got.
pub struct GeneratorProgress {
    pub func: &'static Func,
    /// The instruction that it has reached.
    pub(crate) pc: *const Instr,
    pub line: u32,
    pub this: Option<Object>,
    /// The closure whose body it runs.
    pub closure: Option<Object>,
    /// The current values of the parameters that were passed.
    pub arguments: Array,
    /// The generator that its `yield from` is passing on.
    pub delegate: Option<Object>,
}

impl Vm {
    /// `None` once the generator has finished.
    pub fn generator_progress(&self, generator: &Object) -> Option<GeneratorProgress> {
        let state = state(generator);
        let func = state.func.filter(|_| state.phase != Phase::Finished)?;
        let mut running = self.frames().filter(|frame| frame.flags.contains(FrameFlags::GENERATOR));
        let frame = running.find(|frame| state.registers.is_empty() && frame.func.address() == func.address());
        let register = |index: u32| match frame {
            // SAFETY: the receiver, the parameters and the closure are initialised while a frame is on the stack.
            Some(frame) => unsafe { (*frame.register(index)).clone_unref() },
            None => state.registers.get((index - FIRST_KEPT) as usize).map(Value::clone_unref).unwrap_or_default(),
        };
        let pc = frame.map_or(std::ptr::from_ref(state.pc?), |frame| frame.pc);
        let parameters =
            (0..state.argument_count.min(func.param_count)).map(|index| register(HEADER_REGISTERS + index));
        Some(GeneratorProgress {
            func,
            pc,
            line: func.line_at(pc),
            this: register(FIRST_KEPT).into_object(),
            closure: func.is_closure().then(|| register(func.closure_register()).into_object()).flatten(),
            arguments: parameters.map(|value| if value.is_undef() { Value::NULL } else { value }).collect(),
            delegate: state.inner().cloned(),
        })
    }
}
