//! `unserialize`, but for its objects.

use foldhash::{HashMap, HashSet};
use howdah_ext_api::linked::*;

use super::Lent;
use super::objects::{Awakening, KnownClass};
use super::options::Options;
use super::scanner::{Integer, Scanner};

/// Why reading stopped.
pub(super) enum Failure {
    Malformed,
    Thrown(Throw),
}

impl From<Throw> for Failure {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

pub(super) type Read<T> = std::result::Result<T, Failure>;

/// What a call shares with those nested in it.
#[derive(Default)]
pub(super) struct Session {
    pub(super) options: Options,
    /// The number of the value that was started last.
    last: usize,
    /// The numbers that some `R:` may name. Those values are made references from the start.
    shared: HashSet<usize>,
    /// The objects and references so far, in order of number.
    targets: Vec<(usize, Value)>,
    pub(super) awakenings: Vec<Awakening>,
}

pub(super) struct Reader<'a> {
    pub(super) cx: &'a mut Context,
    pub(super) scanner: Scanner<'a>,
    pub(super) session: Session,
    pub(super) classes: HashMap<&'a [u8], KnownClass>,
}

/// What PHP's `unserialize` gives.
pub fn unserialize(cx: &mut Context, data: &[u8], options: &Array) -> Result<Value> {
    read(cx, data, |reader| reader.document(options))
}

/// Reads what `serialize_each` wrote, and says whether it got to the end, even if it throws after that. `label` gets
/// the text that is left, and gives the name at its start and the label's length. Objects wake up once all is stored.
pub fn unserialize_each(
    cx: &mut Context,
    data: &[u8],
    label: impl Fn(&[u8]) -> Option<(&[u8], usize)>,
    mut store: impl FnMut(&[u8], Value),
) -> (bool, Result) {
    let mut is_whole = false;
    let outcome = read(cx, data, |reader| {
        while let Some((name, length)) =
            label(&data[reader.scanner.position..]).filter(|_| !reader.scanner.rest().is_empty())
        {
            reader.scanner.position += length;
            match reader.value() {
                Ok(value) => store(name, value),
                Err(Failure::Malformed) => return Ok(Value::NULL),
                Err(Failure::Thrown(throw)) => return Err(throw),
            }
        }
        is_whole = reader.scanner.rest().is_empty();
        Ok(Value::NULL)
    });
    (is_whole, outcome.map(drop))
}

fn read(cx: &mut Context, data: &[u8], work: impl FnOnce(&mut Reader) -> Result<Value>) -> Result<Value> {
    let lent = Lent::<Session>::take(cx);
    let is_nested = lent.is_some();
    let session = lent.unwrap_or_else(|| Session { options: Options::from_settings(cx), ..Session::default() });
    let mut reader = Reader { cx, scanner: Scanner { data, position: 0 }, session, classes: HashMap::default() };
    let outer_options = reader.session.options.clone();
    // Text inside a string can match too, which costs only a reference that nothing shares.
    let shared = memchr::memchr_iter(b'R', data).filter_map(|start| data[start..].strip_prefix(b"R:"));
    reader.session.shared.extend(shared.map(|number| Integer::at_start_of(number).value as usize));
    let result = work(&mut reader);
    let Reader { cx, mut session, .. } = reader;
    if is_nested {
        session.options = outer_options;
        Lent::put(cx, session);
        return result;
    }
    drop(session.targets);
    Awakening::run_all(cx, session.awakenings, result)
}

impl Reader<'_> {
    fn document(&mut self, options: &Array) -> Result<Value> {
        self.session.options = self.session.options.clone().with(self.cx, options)?;
        let data = self.scanner.data;
        let first_target = self.session.targets.len();
        let (value, problem) = match self.value() {
            Ok(value) if self.scanner.rest().is_empty() => return Ok(value.into_unref()),
            Ok(value) => (value, "Extra data starting"),
            Err(Failure::Malformed) if data.is_empty() => return Ok(Value::FALSE),
            Err(Failure::Malformed) => {
                self.session.targets.truncate(first_target);
                (Value::FALSE, "Error")
            }
            Err(Failure::Thrown(throw)) => return Err(throw),
        };
        self.cx.warn(cat!(problem, " at offset ", self.scanner.position, " of ", data.len(), " bytes"))?;
        Ok(value.into_unref())
    }

    /// Warns, and gives the failure that follows.
    pub(super) fn refuse(&mut self, message: Vec<u8>) -> Failure {
        self.cx.warn(message).map_or_else(Failure::Thrown, |()| Failure::Malformed)
    }

    /// Reads a numbered value, which may be a reference.
    #[inline]
    pub(super) fn value(&mut self) -> Read<Value> {
        if self.scanner.rest().first() == Some(&b'R') {
            let target = self.target()?;
            return if target.tag() == Tag::Ref { Ok(target) } else { Err(Failure::Malformed) };
        }
        self.session.last += 1;
        if self.session.shared.is_empty() || !self.session.shared.contains(&self.session.last) {
            return self.plain_value();
        }
        let variable = Ref::new(Value::NULL);
        self.session.targets.push((self.session.last, (&variable).into()));
        let value = self.plain_value()?;
        self.cx.assign(&variable, value)?;
        Ok(variable.into())
    }

    /// Reads a back-reference, and finds what it names.
    fn target(&mut self) -> Read<Value> {
        let number = self.scanner.unsigned(b";").ok_or(Failure::Malformed)?;
        let index = self.session.targets.binary_search_by_key(&number, |target| target.0);
        index.map(|index| self.session.targets[index].1.clone()).map_err(|_| Failure::Malformed)
    }

    /// Lets back-references find the object that has just been started.
    pub(super) fn register(&mut self, object: &Object) {
        match self.session.targets.last() {
            Some((number, target)) if *number == self.session.last => {
                target.as_reference().inspect(|variable| variable.set(object));
            }
            _ => self.session.targets.push((self.session.last, object.into())),
        }
    }

    fn plain_value(&mut self) -> Read<Value> {
        let object = match self.scanner.rest().first() {
            Some(b'a') => {
                // Refusing a count that the data could not hold bounds what is allocated for it.
                let count = self.scanner.unsigned(b":{").filter(|&count| count <= self.scanner.rest().len() / 2);
                let count = count.ok_or(Failure::Malformed)?;
                return Ok(self.array(count)?.into());
            }
            Some(b'O' | b'C') => return Ok(self.object()?.into()),
            Some(b'E') => self.enum_case()?,
            Some(b'r') => self.target()?.into_unref().into_object().ok_or(Failure::Malformed)?,
            _ => return self.scalar(),
        };
        self.register(&object);
        Ok(object.into())
    }

    #[inline(always)]
    fn scalar(&mut self) -> Read<Value> {
        let value = match self.scanner.rest() {
            [b's', ..] => self.scanner.quoted(b';').map(Value::from),
            [b'i', ..] => Some(self.integer()?.into()),
            [b'd', ..] => self.scanner.float().map(Value::from),
            [b'N', b';', ..] => self.scanner.expect(b"N;").map(Value::from),
            [b'b', b':', digit @ (b'0' | b'1'), b';', ..] => {
                self.scanner.position += 4;
                Some(Value::bool(*digit == b'1'))
            }
            [b'S', ..] => {
                let string = self.scanner.escaped().ok_or(Failure::Malformed)?;
                self.cx.report(Level::DEPRECATED, "Unserializing the 'S' format is deprecated")?;
                Some(string.into())
            }
            [b'}', ..] => return Err(self.refuse(cat!("Unexpected end of serialized data"))),
            _ => None,
        };
        value.ok_or(Failure::Malformed)
    }

    #[inline(always)]
    fn integer(&mut self) -> Read<i64> {
        let integer = self.scanner.signed(b";").ok_or(Failure::Malformed)?;
        if !integer.is_in_range {
            self.cx.warn("Numerical result out of range")?;
        }
        Ok(integer.value)
    }

    /// Reads `count` keys and values and the closing brace, handing each pair to `store`.
    #[inline]
    pub(super) fn entries(
        &mut self,
        count: usize,
        owner: Option<&Object>,
        mut store: impl FnMut(&mut Context, Key<'_>, Value) -> Result,
    ) -> Read<()> {
        let Options { max_depth, depth, .. } = self.session.options;
        if max_depth > 0 && depth >= max_depth {
            let advice = "The depth limit can be changed using the max_depth unserialize() option or the unserialize_max_depth ini setting";
            return Err(self.refuse(cat!("Maximum depth of ", max_depth, " exceeded. ", advice)));
        }
        self.cx.check_stack()?;
        self.session.options.depth += 1;
        for _ in 0..count {
            let scalar;
            let key = if self.scanner.rest().first() == Some(&b's') {
                self.scanner.quoted(b';').map(Key::from)
            } else {
                scalar = self.scalar()?;
                Key::of(&scalar)
            };
            let key = key.ok_or(Failure::Malformed)?;
            if let Some(owner) = owner.filter(|owner| self.cx.is_virtual_property(owner, key)) {
                let name = crate::member::unmangle(&key.to_str()).0;
                return Err(self.refuse(cat!(
                    "Cannot unserialize value for virtual property ",
                    owner.class_name(),
                    "::$",
                    name
                )));
            }
            let value = self.value()?;
            store(self.cx, key, value)?;
        }
        self.session.options.depth -= 1;
        self.scanner.expect(b"}").ok_or(Failure::Malformed)
    }

    /// Reads what follows an array's opening brace.
    pub(super) fn array(&mut self, count: usize) -> Read<Array> {
        if count == 0 {
            return self.scanner.expect(b"}").map(|()| Array::new()).ok_or(Failure::Malformed);
        }
        self.cx.reserve(count, size_of::<Value>())?;
        let mut array = Array::with_capacity(count);
        self.entries(count, None, |_, key, value| {
            array.data_field(key).replace(value);
            Ok(())
        })?;
        Ok(array)
    }
}
