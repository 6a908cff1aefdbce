//! Named and spread arguments.

use howdah_bytecode::{HEADER_REGISTERS, ParamFlags};
use howdah_value::{Array, Key, Result, Str, Throw, Value, cat};
use smallvec::SmallVec;

use crate::at::At;
use crate::{FrameFlags, FramePtr, Func, Vm};

impl Func {
    /// The position of the parameter of this name, a variadic one aside.
    pub fn position_of(&self, name: &[u8]) -> Option<u32> {
        let mut params = self.declaration.params[..self.param_count as usize].iter();
        params.position(|param| param.name.first() == name.first() && *param.name == *name).map(|index| index as u32)
    }

    /// The position of the parameter that takes a spread element, after `count` arguments.
    pub(crate) fn position_for(&self, key: Key<'_>, count: u32) -> u32 {
        key.as_bytes().map_or(count, |name| self.position_of(name).unwrap_or(self.param_count))
    }

    /// Whether a call may pass this many arguments, with none left over.
    pub fn accepts_count(&self, count: u32) -> bool {
        count >= self.required && (count <= self.param_count || self.is_variadic())
    }

    /// An element of an array as the argument at a position.
    #[inline(always)]
    pub(crate) fn passed(&self, position: u32, element: &Value) -> Value {
        if self.takes_reference(position) { element.clone() } else { element.clone_unref() }
    }

    /// Makes references of those elements of an array that would be spread into by-reference parameters.
    pub(crate) fn make_references(&self, source: &mut Array, first_position: u32) {
        let keys: Vec<Value> = source.keys().map(Key::to_value).collect();
        for (key, position) in keys.iter().zip(first_position..) {
            let key = Key::of(key).filter(|&key| self.takes_reference(self.position_for(key, position)));
            if let Some(element) = key.and_then(|key| source.get_mut(key)) {
                element.make_reference();
            }
        }
    }
}

impl Vm {
    fn overwritten(&mut self, name: &[u8]) -> howdah_value::Throw {
        self.error("Error", cat!("Named parameter $", name, " overwrites previous argument"))
    }

    /// Warns if an element of a `Traversable` is spread into a by-reference parameter. `count` arguments precede it.
    pub(crate) fn warn_of_unpacked_reference(&mut self, func: &Func, key: Key<'_>, count: usize) -> Result {
        let position = func.position_for(key, count as u32);
        if !func.parameter(position).is_some_and(|param| param.flags.contains(ParamFlags::BY_REFERENCE)) {
            return Ok(());
        }
        let argument = cat!("argument ", position + 1, " of ", func.full_name(), "()");
        self.warning(cat!(
            "Cannot pass by-reference ",
            argument,
            " by unpacking a Traversable, passing by-value instead"
        ))
    }

    pub(crate) fn add_named_argument(&mut self, arguments: &mut Array, name: &Str, value: Value) -> Result {
        let count = arguments.len();
        *if name.is_interned() { arguments.field(name) } else { arguments.entry(Key::Str(name)) } = value;
        if arguments.len() == count { Err(self.overwritten(name)) } else { Ok(()) }
    }

    /// The error for an unpacked position that follows a name. An unknown name among those before it comes first.
    pub(crate) fn positional_after_named(&mut self, func: &Func, arguments: &Array) -> Throw {
        let mut names = arguments.keys().filter_map(Key::as_bytes);
        match names.find(|name| !func.is_variadic() && func.position_of(name).is_none()) {
            Some(name) => self.unknown_parameter(name),
            None => self.error("Error", "Cannot use positional argument after named argument during unpacking"),
        }
    }

    fn unknown_parameter(&mut self, name: &[u8]) -> Throw {
        self.error("Error", cat!("Unknown named parameter $", name))
    }

    /// Builds the frame of a `CallPacked`.
    #[inline(never)]
    pub(crate) fn unpack_call(&mut self, at: At) -> Result<FramePtr> {
        at.make_current(self);
        let frame = at.window(at.a);
        let (count, flags) = (at.b.index(), FrameFlags::empty());
        // SAFETY: the arguments are live, and the call consumes them.
        let take = |position| unsafe { Value::read(frame.local(position)) };
        match at.c.is_const().then(|| at.raw(at.c).as_array()).flatten() {
            Some(names) => {
                let leading = count - names.len() as u32;
                let values: SmallVec<[Value; 8]> = (leading..count).map(take).collect();
                let named = names.values().filter_map(Value::as_str).map(Key::Str).zip(&values);
                self.place_entries(frame, leading, (values.len(), named), flags)?;
            }
            None => {
                let pack = take(count - 1).into_array().expect("a pack is an array");
                self.place_arguments(frame, count - 1, &pack, flags)?;
            }
        }
        Ok(frame)
    }

    /// Gives a frame that has been begun the arguments after its `leading` ones, and its link to the current frame.
    /// If that fails, the frame is gone.
    #[inline]
    pub(super) fn place_arguments(
        &mut self,
        frame: FramePtr,
        leading: u32,
        arguments: &Array,
        flags: FrameFlags,
    ) -> Result {
        let has_room = frame.local(leading).wrapping_add(arguments.len()) <= self.stack_limit;
        let Some(values) = arguments.as_slice().filter(|_| has_room) else {
            return self.place_entries(frame, leading, (arguments.len(), arguments.iter()), flags);
        };
        for (value, position) in values.iter().zip(leading..) {
            // SAFETY: the stack has room, and the registers are dead.
            unsafe { frame.func.passed(position, value).write(frame.local(position)) };
        }
        frame.link(self.frame, leading + values.len() as u32, flags);
        Ok(())
    }

    /// As [`Vm::place_arguments`], for a number of arguments of which some may be named.
    #[inline(never)]
    fn place_entries<'a>(
        &mut self,
        frame: FramePtr,
        leading: u32,
        (len, arguments): (usize, impl Iterator<Item = (Key<'a>, &'a Value)>),
        mut flags: FrameFlags,
    ) -> Result {
        let func = frame.func;
        let (mut count, mut named, mut failure) = (leading, Array::new(), None);
        let end = frame.local(func.param_count.max(leading)).wrapping_add(len);
        for (key, value) in arguments.take_while(|_| end <= self.stack_limit) {
            let position = match key.as_bytes().map(|name| (name, func.position_of(name))) {
                None => count,
                // SAFETY: the first `count` arguments are initialised.
                Some((_, Some(position))) if position >= count || unsafe { &*frame.local(position) }.is_undef() => {
                    position
                }
                Some((_, None)) if func.is_variadic() && func.address() != self.absent_constructor().address() => {
                    *named.field(&key.to_str()) = func.passed(func.param_count, value);
                    continue;
                }
                Some(unplaced) => {
                    failure = Some(unplaced);
                    break;
                }
            };
            // A function in PHP gives its own optional parameters their defaults.
            if position > count && (count < func.required || func.native.is_some()) {
                flags |= FrameFlags::HAS_GAPS;
            }
            frame.clear_locals(count, position);
            count = count.max(position + 1);
            // SAFETY: the stack has room, and the register is dead or undefined.
            unsafe { func.passed(position, value).write(frame.local(position)) };
        }
        if failure.is_some() || end > self.stack_limit {
            frame.release_variables(count);
            return match failure {
                Some((name, Some(_))) => Err(self.overwritten(name)),
                Some((name, None)) => Err(self.unknown_parameter(name)),
                None => self.check_frame_room(end.wrapping_add(HEADER_REGISTERS as usize)),
            };
        }
        if !named.is_empty() {
            flags |= FrameFlags::HAS_NAMED;
            self.request.named_arguments.push((frame, named));
        }
        frame.link(self.frame, count, flags);
        Ok(())
    }
}
