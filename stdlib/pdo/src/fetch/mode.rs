//! `PDO::FETCH_*` modes and their arguments.

use howdah_ext_api::linked::*;

pub const DEFAULT: i64 = 0;
const LAZY: i64 = 1;
pub const BOTH: i64 = 4;
const COLUMN: i64 = 7;
const CLASS: i64 = 8;
const INTO: i64 = 9;
const FUNCTION: i64 = 10;
const KEY_PAIR: i64 = 12;

const STYLE_MASK: i64 = 15;
const GROUP: i64 = 32;
const UNIQUE: i64 = 64;
const CLASS_COLUMN: i64 = 128;
const PROPERTIES_LATE: i64 = 256;
const SERIALIZE: i64 = 512;

/// What a row becomes.
#[derive(Clone, Default)]
pub enum Style {
    Lazy,
    Assoc,
    List,
    #[default]
    Both,
    Object,
    Bound,
    /// By default, the first column that is not a key.
    Column(Option<i64>),
    Class(Option<Class>, Array),
    Into(Option<Object>),
    Function(Callable),
    Named,
    KeyPair,
}

/// A style with its flags.
#[derive(Clone, Default)]
pub struct Mode {
    pub style: Style,
    flags: i64,
}

impl From<Style> for Mode {
    fn from(style: Style) -> Self {
        Self { style, flags: 0 }
    }
}

fn validate(cx: &mut Context, position: usize, mode: i64) -> Result {
    let class_flags = CLASS_COLUMN | PROPERTIES_LATE | SERIALIZE;
    if mode & class_flags != 0 && mode & STYLE_MASK != CLASS {
        let flags = "PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or PDO::FETCH_SERIALIZE";
        return Err(cx.argument_error(
            position,
            cat!("cannot use ", flags, " fetch flags with a fetch mode other than PDO::FETCH_CLASS"),
        ));
    }
    if mode & !(class_flags | GROUP | UNIQUE) > KEY_PAIR || mode < 0 {
        return Err(cx.argument_error(position, "must be a bitmask of PDO::FETCH_* constants"));
    }
    if mode & SERIALIZE != 0 {
        cx.report(Level::DEPRECATED, "The PDO::FETCH_SERIALIZE mode is deprecated")?;
    }
    Ok(())
}

fn only_for_fetch_all(cx: &mut Context, position: usize) -> Throw {
    cx.argument_error(position, "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()")
}

/// Checks the number of arguments that follow the mode at `position`.
fn expect_arguments(cx: &mut Context, position: usize, given: usize, least: usize, most: usize) -> Result {
    let (bound, count) = match given {
        _ if (least..=most).contains(&given) => return Ok(()),
        _ if least == most => ("exactly ", least),
        _ if given < least => ("at least ", least),
        _ => ("at most ", most),
    };
    let noun = if position + count == 1 { " argument" } else { " arguments" };
    let expectation = cat!("() expects ", bound, position + count, noun, " for the fetch mode provided, ");
    Err(cx.error("ArgumentCountError", cat!(cx.function_name(), expectation, position + given, " given")))
}

fn class_style(cx: &mut Context, position: usize, name: &Value, arguments: Option<&Value>) -> Result<Style> {
    let name = name.as_str().ok_or_else(|| cx.argument_type_error(position, "string", name))?;
    let class =
        cx.find_class(name)?.ok_or_else(|| cx.argument_exception("TypeError", position, "must be a valid class"))?;
    let arguments = arguments.filter(|arguments| !arguments.is_null());
    let arguments = arguments
        .map(|list| list.as_array().cloned().ok_or_else(|| cx.argument_type_error(position + 1, "?array", list)));
    Ok(Style::Class(Some(class), arguments.transpose()?.unwrap_or_default()))
}

impl Mode {
    /// A mode that was given no arguments.
    pub fn plain(mode: i64) -> Self {
        let style = match mode & STYLE_MASK {
            LAZY => Style::Lazy,
            2 => Style::Assoc,
            3 => Style::List,
            5 => Style::Object,
            6 => Style::Bound,
            COLUMN => Style::Column(None),
            CLASS => Style::Class(None, Array::new()),
            INTO => Style::Into(None),
            11 => Style::Named,
            KEY_PAIR => Style::KeyPair,
            _ => Style::Both,
        };
        Self { style, flags: mode & !STYLE_MASK }
    }

    fn with_arguments(cx: &mut Context, position: usize, mode: i64, arguments: &[Value]) -> Result<Self> {
        let Some(first) = arguments.first() else { return Ok(Self::plain(mode)) };
        let style = match (mode & STYLE_MASK, first.view()) {
            (COLUMN, View::Int(column @ 0..)) => Style::Column(Some(column)),
            (COLUMN, View::Int(_)) => return Err(cx.argument_error(position, "must be greater than or equal to 0")),
            (COLUMN, _) => return Err(cx.argument_type_error(position, "int", first)),
            (INTO, View::Object(object)) => Style::Into(Some(object.clone())),
            (INTO, _) => return Err(cx.argument_type_error(position, "object", first)),
            (FUNCTION, View::Null) => {
                return Err(cx.argument_exception("TypeError", position, "must be a callable, null given"));
            }
            (FUNCTION, _) => {
                Style::Function(cx.resolve_callable(first)?.map_err(|reason| cx.error("TypeError", reason))?)
            }
            _ => class_style(cx, position, first, arguments.get(1))?,
        };
        Ok(Self { style, flags: mode & !STYLE_MASK })
    }

    /// The mode that `setFetchMode` or `query` asks for in its argument at `position`.
    pub fn for_statement(cx: &mut Context, position: usize, mode: i64, arguments: &[Value]) -> Result<Self> {
        validate(cx, position, mode)?;
        let (least, most) = match mode & STYLE_MASK {
            FUNCTION => return Err(only_for_fetch_all(cx, position)),
            COLUMN | INTO => (1, 1),
            CLASS if mode & CLASS_COLUMN == 0 => (1, 2),
            _ => (0, 0),
        };
        expect_arguments(cx, position, arguments.len(), least, most)?;
        Self::with_arguments(cx, position + 1, mode, arguments)
    }

    /// The mode of one `fetch`, which takes any arguments from the statement's.
    pub fn for_fetch(self, cx: &mut Context, mode: i64) -> Result<Self> {
        validate(cx, 1, mode)?;
        match (mode & STYLE_MASK, &self.style) {
            (DEFAULT, _) => Ok(self),
            (FUNCTION, _) => Err(only_for_fetch_all(cx, 1)),
            (CLASS, Style::Class(..)) | (INTO, Style::Into(_)) => Ok(Self { flags: mode & !STYLE_MASK, ..self }),
            _ => Ok(Self::plain(mode)),
        }
    }

    pub fn for_fetch_all(self, cx: &mut Context, mode: i64, arguments: &[Value]) -> Result<Self> {
        validate(cx, 1, mode)?;
        let (least, most) = match mode & STYLE_MASK {
            LAZY => return Err(cx.argument_error(1, "PDO::FETCH_LAZY cannot be used with PDOStatement::fetchAll()")),
            INTO => return Err(cx.argument_error(1, "PDO::FETCH_INTO cannot be used with PDOStatement::fetchAll()")),
            COLUMN => (0, 1),
            CLASS => (0, 2),
            FUNCTION => (1, 1),
            _ => (0, 0),
        };
        expect_arguments(cx, 1, arguments.len(), least, most)?;
        match mode & STYLE_MASK {
            DEFAULT => Ok(Self { flags: self.flags | mode, ..self }),
            CLASS if arguments.is_empty() => Self::with_arguments(cx, 2, mode, &["stdClass".into()]),
            _ => Self::with_arguments(cx, 2, mode, arguments),
        }
    }

    pub fn is_grouped(&self) -> bool {
        self.flags & GROUP != 0
    }

    pub fn is_unique(&self) -> bool {
        self.flags & UNIQUE != 0
    }

    pub fn has_class_column(&self) -> bool {
        self.flags & CLASS_COLUMN != 0
    }

    pub fn constructs_first(&self) -> bool {
        self.flags & PROPERTIES_LATE != 0
    }

    pub fn is_serialized(&self) -> bool {
        self.flags & SERIALIZE != 0
    }

    pub fn trace(&self, tracer: &mut Tracer<'_>) {
        match &self.style {
            Style::Class(_, arguments) => tracer.array(arguments),
            Style::Into(Some(object)) => tracer.object(object),
            _ => {}
        }
    }
}
