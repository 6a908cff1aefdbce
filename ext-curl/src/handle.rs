//! The state of a `CurlHandle`: where a transfer's data comes from and goes to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use curl_sys as sys;
use howdah_ext_api::loadable::{Callable, Context, NativeState, Object, Result, Str, Tracer, Value};

use crate::libcurl::{Code, Easy};

/// The callables that a script can set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hook {
    Write,
    Header,
    Read,
    Progress,
    TransferInfo,
    Debug,
    Wildcard,
    Connected,
    HostKey,
}

/// The streams that a script can set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    Body,
    Header,
    Upload,
    Log,
}

/// Where received data goes. The option that was set last decides.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Target {
    /// The script's output for a body, and nowhere for headers.
    #[default]
    Standard,
    Returned,
    Stream,
    Hook,
}

/// The options that libcurl does not keep.
#[derive(Clone, Default)]
pub struct Options {
    pub body: Target,
    pub header: Target,
    pub hooks: BTreeMap<Hook, Callable>,
    pub streams: BTreeMap<Channel, Value>,
    pub private: Option<Value>,
    pub keeps_request_header: bool,
}

/// Lives in each `CurlHandle`.
#[derive(Default)]
pub struct Handle {
    pub easy: Rc<Easy>,
    pub options: Options,
    pub error: Code,
    /// The body so far, for [`Target::Returned`].
    pub received: Vec<u8>,
    pub request_header: Option<Str>,
    /// How many of its hooks are running.
    pub running_hooks: usize,
}

impl NativeState for Handle {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.options.hooks.values().for_each(|hook| hook.trace(tracer));
        self.options.streams.values().chain(&self.options.private).for_each(|value| tracer.value(value));
    }

    fn duplicate(&self) -> Option<Self> {
        Some(self.with_same_options(Rc::new(self.easy.duplicate()?)))
    }

    fn compare(&self, _: &Self) -> Option<i32> {
        Some(1)
    }
}

impl Handle {
    pub fn with_same_options(&self, easy: Rc<Easy>) -> Self {
        let options = self.options.clone();
        Self { easy, options, error: sys::CURLE_OK, received: Vec::new(), request_header: None, running_hooks: 0 }
    }

    pub fn into_object(self, cx: &mut Context) -> Result<Object> {
        let object = cx.instantiate("CurlHandle")?;
        state::<Self>(&object).replace(self);
        Ok(object)
    }

    /// Forgets what the last transfer left.
    pub fn prepare(&mut self) {
        self.received.clear();
        self.request_header = None;
        self.error = sys::CURLE_OK;
        self.easy.clear_message();
    }

    /// Remembers a result for `curl_errno`, and tells whether it is a success.
    pub fn record(&mut self, code: Code) -> bool {
        self.error = code;
        code == sys::CURLE_OK
    }

    /// The body, if the script asked for it to be returned.
    pub fn content(&self) -> Option<Str> {
        (self.options.body == Target::Returned).then(|| Str::new(&self.received))
    }

    /// Sets or unsets a stream, and directs the matching data to it or back to the standard place.
    pub fn set_stream(&mut self, channel: Channel, stream: Option<Value>) {
        let target = if stream.is_some() { Target::Stream } else { Target::Standard };
        match stream {
            Some(stream) => self.options.streams.insert(channel, stream),
            None => self.options.streams.remove(&channel),
        };
        match channel {
            Channel::Body => self.options.body = target,
            Channel::Header => self.options.header = target,
            Channel::Upload | Channel::Log => {}
        }
    }
}

/// The state of an argument whose class has been checked against its declaration.
pub fn state<T: NativeState>(object: &Object) -> &RefCell<T> {
    object.state().expect("each instance of a native class has its state")
}

/// The state of a `CurlHandle`.
pub fn handle(object: &Object) -> &RefCell<Handle> {
    state(object)
}

/// The libcurl handle of a `CurlHandle`, free of any borrow.
pub fn easy(object: &Object) -> Rc<Easy> {
    Rc::clone(&handle(object).borrow().easy)
}
