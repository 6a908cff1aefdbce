//! Filters, which change the bytes that pass through a stream.

mod builtin;
mod convert;
mod dechunk;
pub(crate) mod functions;
pub(crate) mod user;
mod zlib;

use std::cell::RefCell;
use std::rc::Rc;

use howdah_ext_api::linked::*;

use crate::failure::refuse;
use crate::handle::Handle;

/// Which way bytes are going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Read,
    Write,
}

impl Side {
    /// The ways that a mode of `fopen` allows.
    pub fn of_mode(mode: &[u8]) -> &'static [Self] {
        match (mode.contains(&b'+'), mode.contains(&b'r')) {
            (true, _) => &[Self::Read, Self::Write],
            (false, true) => &[Self::Read],
            (false, false) => &[Self::Write],
        }
    }
}

/// Where in a chain a filter goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

/// Whether a filter must give out what it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flush {
    No,
    Incremental,
    Closing,
    /// The first filter is closing, and the others go on.
    Removal,
}

/// What came of running a chain.
pub enum Passage {
    /// With how much of the input the first filter took.
    Passed {
        output: Vec<Str>,
        consumed: usize,
    },
    Failed,
}

/// What one filter made of its input.
enum Verdict {
    PassOn(Vec<Str>),
    FeedMe,
    Failed,
}

/// The diagnostic of a builtin filter that cannot go on.
struct Fault(Level, Vec<u8>);

type Converted = std::result::Result<(), Fault>;

/// A builtin filter.
trait Codec {
    fn convert(&mut self, input: &[u8], flush: Flush, output: &mut Vec<u8>) -> Converted;
}

enum Kind {
    Builtin(RefCell<Box<dyn Codec>>),
    User(Object),
}

/// One filter on one stream.
pub struct Filter(Kind);

/// A filter by name, or a warning.
pub fn create(cx: &mut Context, name: &[u8], parameters: Option<&Value>) -> Result<Option<Rc<Filter>>> {
    let kind = match (user::class_for(cx, name), builtin::factory_for(name)) {
        (Some(class), _) => user::create(cx, name, &class, parameters)?.map(Kind::User),
        (None, Some(factory)) => factory(cx, name, parameters)?.map(|codec| Kind::Builtin(RefCell::new(codec))),
        (None, None) => return refuse(cx, cat!("Unable to locate filter \"", name, "\"")),
    };
    kind.map(|kind| Ok(Some(Rc::new(Filter(kind)))))
        .unwrap_or_else(|| refuse(cx, cat!("Unable to create or locate filter \"", name, "\"")))
}

impl Filter {
    /// Gives the verdict, and how many bytes were taken.
    fn run(&self, cx: &mut Context, handle: &Handle, input: Vec<Str>, flush: Flush) -> Result<(Verdict, usize)> {
        let codec = match &self.0 {
            Kind::User(object) => return user::run(cx, object, handle, input, flush),
            Kind::Builtin(codec) => codec,
        };
        let mut output = Vec::new();
        let (last, earlier) = input.split_last().map_or((&[][..], &[][..]), |(last, earlier)| (&last[..], earlier));
        let mut pieces = earlier.iter().map(|bytes| (&bytes[..], Flush::No)).chain([(last, flush)]);
        let converted = pieces.try_for_each(|(bytes, flush)| codec.borrow_mut().convert(bytes, flush, &mut output));
        if let Err(Fault(level, message)) = converted {
            return cx.report(level, message).map(|()| (Verdict::Failed, 0));
        }
        cx.reserve(output.len(), 1)?;
        let buckets = Vec::from_iter((!output.is_empty()).then(|| Str::new(&output)));
        Ok((Verdict::PassOn(buckets), input.iter().map(|bytes| bytes.len()).sum()))
    }

    fn close(&self, cx: &mut Context) -> Result {
        if let Kind::User(object) = &self.0 { user::close(cx, object) } else { Ok(()) }
    }
}

/// A stream's filters, for each side.
#[derive(Default)]
pub struct Chains([Vec<Rc<Filter>>; 2]);

impl Chains {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    pub fn close(self, cx: &mut Context) -> Result {
        self.0.iter().flatten().try_for_each(|filter| filter.close(cx))
    }
}

impl Handle {
    #[inline]
    pub(crate) fn is_filtered(&self, side: Side) -> bool {
        !self.peek().filters.0[side as usize].is_empty()
    }

    /// Passes bytes through a side's filters, from the one at `first` on.
    pub(crate) fn run_filters(
        &self,
        cx: &mut Context,
        side: Side,
        first: usize,
        bytes: &[u8],
        flush: Flush,
    ) -> Result<Passage> {
        let chain = self.peek().filters.0[side as usize].get(first..).unwrap_or_default().to_vec();
        let mut buckets = Vec::from_iter((!bytes.is_empty()).then(|| Str::new(bytes)));
        let mut consumed = None;
        for filter in chain {
            let flush = match flush {
                Flush::Removal if consumed.is_none() => Flush::Closing,
                Flush::Removal => Flush::No,
                _ => flush,
            };
            let (verdict, taken) = filter.run(cx, self, std::mem::take(&mut buckets), flush)?;
            consumed.get_or_insert(taken);
            match verdict {
                Verdict::PassOn(output) => buckets = output,
                Verdict::FeedMe => break,
                Verdict::Failed => return Ok(Passage::Failed),
            }
        }
        Ok(Passage::Passed { output: buckets, consumed: consumed.unwrap_or(0) })
    }

    /// Adds a filter. One at the back of the reading side also gets what has been read ahead, and may fail on that.
    pub(crate) fn add_filter(&self, cx: &mut Context, side: Side, end: End, filter: Rc<Filter>) -> Result<bool> {
        let index = if end == End::Front { 0 } else { self.peek().filters.0[side as usize].len() };
        self.state().filters.0[side as usize].insert(index, Rc::clone(&filter));
        if (side, end) != (Side::Read, End::Back) || self.peek().unread().is_empty() {
            return Ok(true);
        }
        let unread = self.state().withdraw(0);
        if self.refilter(cx, index, &unread, Flush::No)? {
            return Ok(true);
        }
        self.state().supply(&unread);
        cx.warn("Filter failed to process pre-buffered data")?;
        self.detach(cx, side, &filter).map(|()| false)
    }

    /// Buffers what the reading side makes of some bytes.
    fn refilter(&self, cx: &mut Context, first: usize, bytes: &[u8], flush: Flush) -> Result<bool> {
        let Passage::Passed { output, .. } = self.run_filters(cx, Side::Read, first, bytes, flush)? else {
            return Ok(false);
        };
        output.iter().for_each(|bytes| self.state().supply(bytes));
        Ok(true)
    }

    fn detach(&self, cx: &mut Context, side: Side, filter: &Rc<Filter>) -> Result {
        self.state().filters.0[side as usize].retain(|other| !Rc::ptr_eq(other, filter));
        filter.close(cx)
    }

    /// Takes a filter off once it has given out what it holds, and says whether it could.
    fn remove_filter(&self, cx: &mut Context, side: Side, filter: &Rc<Filter>) -> Result<bool> {
        let index = self.peek().filters.0[side as usize].iter().position(|other| Rc::ptr_eq(other, filter));
        let is_flushed = match (index, side) {
            (Some(index), Side::Read) => self.refilter(cx, index, &[], Flush::Removal)?,
            (Some(index), Side::Write) => self.write_filtered(cx, index, &[], Flush::Removal)?.is_some(),
            (None, _) => false,
        };
        if is_flushed { self.detach(cx, side, filter).map(|()| true) } else { Ok(false) }
    }
}
