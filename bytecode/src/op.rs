//! The opcode table, which is the bytecode's specification.
//!
//! # Operands
//!
//! An instruction reads all its sources before it writes its destination, so they may share a register. It releases
//! the temporaries that it consumes even when it throws. Locals are read when the instruction runs, as in PHP.
//!
//! # Paths
//!
//! Whatever is written, unset, tested or passed by reference is named by a *path*: a head instruction whose `b` is the
//! base, followed by `n` steps. All keys and names are evaluated first and the walk is one instruction, so no pointer
//! into an array outlives it. The base is a local, `$this` or a temporary (which may hold a reference); or it is
//! absent and the first step is a root. With no steps the path is the base, which must then be a local.
//!
//! # Calls
//!
//! An `Init` instruction starts a call in three consecutive temporaries from `a`: the callee's frame header. Only the
//! third counts as live. Argument *i* is evaluated into `a + 3 + i`, by [`Op::SendPath`] if it is a variable and by any
//! instruction otherwise. No temporary above the last argument may be live at the call, for the callee's frame goes there.
//! A call with named or spread arguments is *packed*. Its leading positional arguments are passed in the same way. So are
//! named ones, unless one is repeated or anything is spread: then the rest gather in an array, the *pack*.
//!
//! # Parameters
//!
//! Entering a function checks the types of the arguments passed. The code then opens with each optional parameter's
//! default: an [`Op::Default`], or a [`Op::JumpIfPassed`] over code that assigns it and a [`Op::CheckParam`].
//!
//! # Finally
//!
//! A `finally` block is compiled once and owns two consecutive temporaries: a pending value (or null) and an integer
//! state. Code that enters it sets both, with a state of 0 or more; the unwinder uses [`FINALLY_THROW`] and
//! [`FINALLY_ABANDON`]. The block ends with [`Op::EndFinally`], then branches on the state and frees both.

/// The state of a `finally` block that was entered with an exception, which is the pending value.
pub const FINALLY_THROW: i64 = -1;
/// The state of a `finally` block that was entered because its generator is being destroyed.
pub const FINALLY_ABANDON: i64 = -2;

/// How an instruction uses an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Always absent.
    No,
    /// Receives the result: a temporary, or a local that is assigned as by `=`.
    Dst,
    /// As `Dst`, or absent when the result is not wanted.
    OptDst,
    /// A register or constant. A local is dereferenced, and warned about if undefined.
    Src,
    OptSrc,
    /// A local, taken as a variable and not as a value.
    Local,
    /// A live temporary, written as borrowed, which the instruction reads or changes in place.
    Held,
    /// The first of several consecutive temporaries, written as a temporary. The opcode says what becomes of them.
    Window,
    /// A constant string.
    Name,
    OptName,
    /// A constant fully qualified name, a relative class, or a temporary from [`Op::FetchClass`].
    Class,
    /// The index of an instruction, written as a number.
    Target,
    Number,
}

/// Calls a macro with the whole opcode table.
#[macro_export]
macro_rules! for_each_op {
    ($callback:ident) => {
        $callback! {
            /// `a = b`. With `x` = 1, for `catch`, a typed reference in `a` takes it strictly.
            Move(Dst, Src, No),
            /// Releases temporary `b`.
            Free(No, Src, No),
            /// Binds local `a` to the reference in temporary `b`. A call's result that is no reference is assigned, with a notice.
            BindRef(Local, Src, No),
            /// Throws unless the frame has a `$this`.
            CheckThis(No, No, No),
            /// `a` = the [`Magic`] value `x`.
            Magic(Dst, No, No),

            /// `a = b + c`. With `x` set, this and the next eleven are compound assignments, which define `b`.
            Add(Dst, Src, Src),
            /// `a = b - c`.
            Sub(Dst, Src, Src),
            /// `a = b * c`. Negation multiplies by -1, and unary plus by 1.
            Mul(Dst, Src, Src),
            /// `a = b / c`.
            Div(Dst, Src, Src),
            /// `a = b % c`.
            Mod(Dst, Src, Src),
            /// `a = b ** c`.
            Pow(Dst, Src, Src),
            /// `a = b & c`.
            BitAnd(Dst, Src, Src),
            /// `a = b | c`.
            BitOr(Dst, Src, Src),
            /// `a = b ^ c`.
            BitXor(Dst, Src, Src),
            /// `a = b << c`.
            Shl(Dst, Src, Src),
            /// `a = b >> c`.
            Shr(Dst, Src, Src),
            /// `a = b . c`, in place where `a` is `b`.
            Concat(Dst, Src, Src),
            /// `a` = the `n` following [`Op::Arg`]s joined as strings; in place where the first is `a`.
            /// A part that precedes a computed one goes through [`Cast::Part`] first.
            Join(Dst, No, No),
            /// `a = ~b`.
            BitNot(Dst, Src, No),
            /// `a = !b`.
            Not(Dst, Src, No),
            /// `a = (x) b`, for a [`Cast`].
            Cast(Dst, Src, No),
            /// Steps local `b` as the [`Step`] `x` says; `a` is the expression's value.
            Step(OptDst, Local, No),

            /// `a = (b == c) == x`.
            Equal(Dst, Src, Src),
            /// `a = (b === c) == x`.
            Identical(Dst, Src, Src),
            /// `a = (b < c) == x`. For `>` the operands are swapped.
            Less(Dst, Src, Src),
            /// `a = (b <= c) == x`.
            LessEqual(Dst, Src, Src),
            /// `a = b <=> c`.
            Spaceship(Dst, Src, Src),
            /// `a = b instanceof c`, without autoloading.
            InstanceOf(Dst, Src, Class),

            /// Goes to `a`.
            Jump(Target, No, No),
            /// Goes to `a` if `(bool) b == x`.
            JumpIf(Target, Src, No),
            /// Goes to `a` if `(b == c) == x`.
            JumpEqual(Target, Src, Src),
            /// Goes to `a` if `(b === c) == x`. With a borrowed temporary and null, this serves `??` and `?->`.
            JumpIdentical(Target, Src, Src),
            /// Goes to `a` if `(b < c) == x`.
            JumpLess(Target, Src, Src),
            /// Goes to `a` if `(b <= c) == x`.
            JumpLessEqual(Target, Src, Src),
            /// Looks `b` (not consumed) up in jump table `c` and goes to its case, or to `a` if there is none. When `b` is not
            /// of the table's type, a `match` (`x` = 1) goes to `a` and a `switch` (`x` = 0) falls through to its comparisons.
            Switch(Target, Src, Number),
            /// Throws `UnhandledMatchError` for `b`.
            MatchError(No, Src, No),

            /// `a = b[c]`. With `x` = 1 it is an item of `list()`, which reads null from what is no array.
            GetDim(Dst, Src, Src),
            /// `a = b->c`.
            GetProp(Dst, Src, Src),
            /// `a` = constant `b`, or failing that the global constant `c`.
            GetConst(Dst, Name, OptName),
            /// `a = b::c`.
            GetClassConst(Dst, Class, Src),

            /// `a` = the path, read in the [`ReadMode`] `x`. Its base may be a constant too.
            ReadPath(Dst, OptSrc, No),
            /// `a = (path = c)`. Has at least one step.
            SetPath(OptDst, OptSrc, Src),
            /// `a = (path op= c)`, where `x` is the binary [`Op`]. Has at least one step.
            UpdatePath(OptDst, OptSrc, Src),
            /// Steps the path as the [`Step`] `x` says; `a` is the expression's value. Has at least one step.
            StepPath(OptDst, OptSrc, No),
            /// Makes the path a reference and puts that in temporary `a`. With `x` = 1 the base is a call's result that
            /// `list()` takes apart, which gets a notice unless it is a reference.
            RefPath(Dst, OptSrc, No),
            /// `a = (path =& c)`, with `c` as for [`Op::BindRef`]. Has at least one step.
            BindPath(OptDst, OptSrc, Src),
            /// `unset(path)`.
            UnsetPath(No, OptSrc, No),
            /// Passes the path in temporary `a` to the call that starts at register number `c`: by reference if the callee asks.
            /// With `x` = 1 the base is a literal, and asking is an error.
            SendPath(Dst, OptSrc, Number),
            /// Step: `[b]`.
            Dim(No, Src, No),
            /// Step: `[]`.
            Append(No, No, No),
            /// Step: `->b`.
            Prop(No, Src, No),
            /// Root step: `c::$b`.
            StaticProp(No, Src, Class),
            /// Root step: the variable named `b` in the running scope.
            Var(No, Src, No),
            /// Root step: the global variable named `b`. Serves superglobals, `$GLOBALS[b]` and `global`.
            Global(No, Src, No),
            /// Extension: one more source `b`, or for [`Op::IterNext`] one more destination `a`.
            Arg(OptDst, OptSrc, No),

            /// `a` = a list of the `n` following [`Op::Arg`]s.
            NewList(Dst, No, No),
            /// `a` = the `n` following [`Op::Arg`]s under the keys in `b`: a constant list of distinct, non-numeric strings.
            NewRecord(Dst, Src, No),
            /// Temporary `a` = an empty array with room for `b` elements.
            NewArray(Dst, Number, No),
            /// Adds `b`, which may be a temporary with a reference, to array `a` under key `c` or else the next index.
            /// With `x` = 1 the array is a packed call's, and `c` names an argument that it may already hold.
            ArrayAdd(Held, Src, OptSrc),
            /// Spreads `b` into array `a`.
            ArraySpread(Held, Src, No),

            /// Starts a loop over `b`, with the subject in `a` and the position in `a + 1`.
            /// With `x` = 1 the loop is by reference, and `b` is a temporary with a reference or a plain value.
            IterInit(Window, Src, No),
            /// If the loop in `b` has another element, puts it in `c`, its key in the following [`Op::Arg`] (if `n` = 1), and goes to `a`.
            /// With `x` = 1 the loop is by reference, and `c` is a temporary that receives the reference.
            IterNext(Target, Held, Dst),
            /// Ends the loop in `a` and `a + 1`.
            IterFree(Window, No, No),

            /// Goes to `a` if the function `b` exists. It guards an optimized call against a namesake in its namespace.
            JumpIfFunction(Target, Name, No),
            /// Starts a call of function `b`, or failing that the global function `c`.
            InitCall(Window, Name, OptName),
            /// Starts a call of `b->c`.
            InitMethod(Window, Src, Src),
            /// Starts a call of `b::c`. With `x` = 1, in a constant expression, the frame lends it nothing.
            InitStatic(Window, Class, Src),
            /// Starts a call of the callable value `b`.
            InitDynamic(Window, Src, No),
            /// Puts a new `b` in `a`, and starts its constructor's call at `a + 1`. That call's result is discarded.
            New(Window, Class, No),
            /// Goes to `a` if the packed call at register number `b` takes the argument named `c` by reference.
            JumpIfByRef(Target, Number, Name),
            /// Spreads `c` into pack `a` of the call at register number `b`. A local is a variable that references may bind to.
            /// With `x` = 1, more arguments follow.
            SpreadArgs(Held, Number, Src),
            /// Makes the call at `a` with `b` arguments; the [`CallResult`] `x` says what is left in `a`.
            /// Bit *i* of `c` is set if argument *i* (below 24) is itself a call's or a `new`'s result.
            Call(Window, Number, Number),
            /// Makes the packed call at `a`, whose arguments take `b` registers; `x` as for [`Op::Call`]. The last registers have
            /// the names in `c`, a constant list; or without one, the last is the pack.
            CallPacked(Window, Number, OptSrc),
            /// `a` = a closure for the call started at `a`: `f(...)`.
            MakeCallable(Window, No, No),
            /// `a` = the one-argument builtin [`Intrinsic`] `x` applied to `b`, unless the namespaced function `c` exists.
            Intrinsic(Dst, Src, OptName),

            /// Gives parameter `a` the constant `b` unless it was passed.
            Default(Local, Src, No),
            /// Goes to `a` if parameter `b` was passed.
            JumpIfPassed(Target, Local, No),
            /// Checks parameter `a`'s default against its type.
            CheckParam(Local, No, No),
            /// Checks temporary `a` against the return type, before `finally` blocks run.
            CheckReturn(Held, No, No),
            /// Returns `b`, checked against the return type if `x` = 1; `b` is absent where control falls off the end. No other
            /// temporary is live. A function that returns by reference returns a temporary from [`Op::RefPath`] where it can.
            Return(No, OptSrc, No),

            /// `a` = a closure of function `b`, capturing the `n` following [`Op::Arg`]s: locals by value, or temporaries with
            /// references. With `x` = 1 (an arrow function) undefined locals are skipped silently.
            MakeClosure(Dst, Number, No),
            /// If static variable `c` has its value, binds local `b` to it and goes to `a`.
            BindStatic(Target, Local, Number),
            /// Gives static variable `c` the value `b`, and binds local `a` to it.
            DefineStatic(Local, Src, Number),

            /// Moves the frame into a new generator and returns that. Follows the defaults.
            CreateGenerator(No, No, No),
            /// `a = yield c => b`. In a generator that yields by reference, `b` may be a temporary with a reference.
            Yield(OptDst, OptSrc, OptSrc),
            /// `a = yield from b`.
            YieldFrom(OptDst, Src, No),
            /// Ends the generator with the result `b`. No other temporary is live.
            GeneratorReturn(No, Src, No),

            /// Throws `b`. A `catch` that matches nothing throws its exception again with this.
            Throw(No, Src, No),
            /// Resumes unwinding if the `finally` block whose temporaries start at `a` was entered by the unwinder.
            EndFinally(Held, No, No),
            /// Starts `@`: saves the error level in temporary `a`.
            BeginSilence(Dst, No, No),
            /// Ends `@`: restores the error level from temporary `b`.
            EndSilence(No, Src, No),

            /// Temporary `a` = the class that `b` names or is an instance of. With `x` = 1, for `instanceof`, it does not autoload.
            FetchClass(Dst, Src, No),
            /// Temporary `a` = the unit's anonymous class `b`, declared if need be.
            AnonymousClass(Dst, Number, No),
            /// `a = b::class`. `x` = 1 in a constant expression.
            ClassName(Dst, Class, No),
            /// `a = b::class`, for an object.
            ObjectClassName(Dst, Src, No),
            /// `a = clone b`. With properties to change, `clone` is a call of the builtin.
            Clone(Dst, Src, No),

            /// Declares the unit's function `a`, which is not hoisted.
            DeclareFunction(Number, No, No),
            /// Declares the unit's class `a`, unless hoisting did.
            DeclareClass(Number, No, No),
            /// `const a = b`.
            DeclareConst(Name, Src, No),
            /// `a` = the result of the [`Include`] `x` of `b`.
            Include(OptDst, Src, No),
            /// Prints `b`.
            Echo(No, Src, No),
            /// Counts a statement under `declare(ticks=a)`, and calls the tick functions after every `a`.
            Tick(Number, No, No),
            /// Tells the observers that extensions have of the [`Event`] `x`.
            Report(No, No, No),

            /// Never compiled. A host lays it over an instruction to observe it before it runs.
            Observe(No, No, No),
        }
    };
}

macro_rules! define_ops {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident),)*) => {
        /// An opcode.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Op {
            $($(#[$doc])* $name,)*
        }

        impl Op {
            /// Every opcode, indexed by its number.
            pub const ALL: &[Op] = &[$(Op::$name,)*];

            /// The roles of `a`, `b` and `c`.
            #[inline]
            pub const fn roles(self) -> [Role; 3] {
                const ROLES: &[[Role; 3]] = &[$([Role::$a, Role::$b, Role::$c],)*];
                ROLES[self as usize]
            }
        }
    };
}
for_each_op!(define_ops);

impl Op {
    /// Whether control never goes on to the next instruction.
    pub const fn is_terminator(self) -> bool {
        matches!(self, Op::Jump | Op::Return | Op::GeneratorReturn | Op::Throw | Op::MatchError)
    }
}

macro_rules! define_modes {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every mode, indexed by the `x` that stands for it.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }
    )*};
}

define_modes! {
    /// What only the running program knows.
    Magic {
        File,
        Dir,
        /// `__CLASS__` in a trait or closure.
        Class,
        /// `__FUNCTION__` and `__METHOD__` in a closure, whose name may hold the file's path.
        ClosureName,
        /// A copy of `$GLOBALS`.
        Globals,
        /// `$this`, or null where there is none: for `isset($this)`.
        OptionalThis,
        /// Whether `zend.assertions` has calls of `assert` made.
        Asserting,
    }

    /// The target of a cast.
    Cast {
        Bool,
        Int,
        Float,
        String,
        Array,
        Object,
        /// As `String`, but an integer stays one: a part of a chain of `.`, whose digits are written when it is joined.
        Part,
    }

    /// `++` or `--`.
    Step { PreIncrement, PreDecrement, PostIncrement, PostDecrement, }

    /// How [`Op::ReadPath`] treats what is missing, and what it yields.
    ReadMode {
        Read,
        /// The value, or silently null: the left side of `??`.
        Quiet,
        Isset,
        Empty,
    }

    /// What a call leaves in its first register.
    CallResult {
        Value,
        /// Nothing: the register is not live.
        Discard,
        /// Nothing, and the source says so with `(void)`.
        Void,
        /// A reference if the callee returns one: for `=&`, `foreach` and `return` by reference, and the base of a written path.
        Reference,
        /// As `Reference` if the register is an argument that its callee takes by reference, else as `Value`.
        Argument,
    }

    /// What observers are told of: a call's start and end, and a statement's start.
    Event { Enter, Leave, Line, }

    /// The forms of `include`.
    Include { Include, IncludeOnce, Require, RequireOnce, Eval, }

    /// Builtins that the machine answers itself for the usual arguments, and calls for the rest.
    Intrinsic {
        Strlen, Count, Ord, Chr, Abs, Sqrt,
        IsNull, IsBool, IsInt, IsFloat, IsString, IsArray, IsObject, IsScalar,
    }
}

impl Step {
    pub const fn is_post(self) -> bool {
        matches!(self, Step::PostIncrement | Step::PostDecrement)
    }

    /// 1 or -1.
    pub const fn delta(self) -> i64 {
        1 - 2 * (self as i64 & 1)
    }
}

impl Intrinsic {
    /// The one for a builtin's name, in any case.
    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.iter().copied().find(|intrinsic| name.eq_ignore_ascii_case(intrinsic.name().as_bytes()))
    }

    /// The builtin's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Strlen => "strlen",
            Self::Count => "count",
            Self::Ord => "ord",
            Self::Chr => "chr",
            Self::Abs => "abs",
            Self::Sqrt => "sqrt",
            Self::IsNull => "is_null",
            Self::IsBool => "is_bool",
            Self::IsInt => "is_int",
            Self::IsFloat => "is_float",
            Self::IsString => "is_string",
            Self::IsArray => "is_array",
            Self::IsObject => "is_object",
            Self::IsScalar => "is_scalar",
        }
    }
}
