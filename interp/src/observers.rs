//! Tells extensions of calls and lines. Only a machine that has an observer compiles the instructions for that.

use howdah_bytecode::op::Event;
use howdah_value::{Result, Value};

use crate::{FramePtr, Library, Target, Unwind, Vm};

/// The classes that are offered as observers. An extension that is merely installed must not slow every script down.
pub(crate) fn classes(libraries: &[Box<dyn Library>]) -> Vec<&'static str> {
    let services = libraries.iter().filter(|library| !library.is_dormant()).flat_map(|library| library.services());
    services.filter(|service| service.kind == "observer").map(|service| service.class).collect()
}

#[derive(Default)]
struct Observation {
    /// The frames whose start has been reported, but not their end. Fibers interleave them.
    entered: Vec<FramePtr>,
    /// What an observer itself runs goes unobserved.
    is_reporting: bool,
}

impl Vm {
    fn observation(&mut self) -> &mut Observation {
        self.request.states.get()
    }

    /// Reports what has happened in the current frame.
    pub(crate) fn report_event(&mut self, event: Event, frame: FramePtr) -> Result {
        let name = || Value::from(frame.func.full_name());
        match event {
            _ if self.observation().is_reporting => Ok(()),
            Event::Enter => {
                self.observation().entered.push(frame);
                self.tell_observers("enter", &[name()])
            }
            Event::Leave if self.forget_entry(frame) => self.tell_observers("leave", &[name()]),
            Event::Leave => Ok(()),
            Event::Line => self.tell_observers("line", &[frame.func.unit.path.clone().into(), frame.line().into()]),
        }
    }

    /// Reports the end of a frame that an exception leaves. What an observer throws takes that one's place.
    #[inline]
    pub(crate) fn observe_unwinding(&mut self, frame: FramePtr) {
        if self.observers.is_empty() {
            return;
        }
        if let Some(exception) = self.request.unwind.take_if(|unwind| matches!(unwind, Unwind::Exception(_))) {
            _ = self.report_event(Event::Leave, frame);
            self.request.unwind.get_or_insert(exception);
        } else {
            self.forget_entry(frame);
        }
    }

    fn forget_entry(&mut self, frame: FramePtr) -> bool {
        let entered = &mut self.observation().entered;
        entered.iter().rposition(|&other| other == frame).map(|index| entered.remove(index)).is_some()
    }

    fn tell_observers(&mut self, method: &str, arguments: &[Value]) -> Result {
        self.observation().is_reporting = true;
        let outcome = (0..self.observers.len()).try_for_each(|index| {
            let Some(class) = self.find_class(self.observers[index].as_bytes())? else { return Ok(()) };
            let Some(func) = class.method(&method.into()).filter(|func| func.is_static()) else { return Ok(()) };
            self.call_target(&Target::static_method(func, class), arguments).map(drop)
        });
        self.observation().is_reporting = false;
        outcome
    }
}
