//! The kinds of token, numbered as PHP numbers them.

use crate::ast::Span;

/// A piece of source. The tokens of a source cover it without gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// The line on which the token starts.
    pub line: u32,
}

macro_rules! token_kinds {
    ($($kind:ident = $id:literal, $constant:literal, $description:literal;)*) => {
        /// What a [`Token`] is. `End` and `Error` belong to the parser: iterating over a lexer yields neither.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u16)]
        pub enum TokenKind {
            $(#[doc = concat!("`` ", $description, " ``")] $kind = $id,)*
        }

        impl TokenKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// What `token_name` calls this kind. A single character has no name.
            pub fn name(self) -> Option<&'static str> {
                Some(match self { $(Self::$kind => $constant,)* }).filter(|name| !name.is_empty())
            }

            /// What a syntax error calls this kind: its spelling, if it has only one.
            pub(crate) fn description(self) -> &'static str {
                match self { $(Self::$kind => $description,)* }
            }
        }
    };
}

token_kinds! {
    End = 0, "", "end of file";
    Error = 256, "", "error";
    Bang = 33, "", "!";
    DoubleQuote = 34, "", "\"";
    Dollar = 36, "", "$";
    Percent = 37, "", "%";
    OpenParen = 40, "", "(";
    CloseParen = 41, "", ")";
    Star = 42, "", "*";
    Plus = 43, "", "+";
    Comma = 44, "", ",";
    Minus = 45, "", "-";
    Dot = 46, "", ".";
    Slash = 47, "", "/";
    Colon = 58, "", ":";
    Semicolon = 59, "", ";";
    Less = 60, "", "<";
    Assign = 61, "", "=";
    Greater = 62, "", ">";
    Question = 63, "", "?";
    At = 64, "", "@";
    OpenBracket = 91, "", "[";
    CloseBracket = 93, "", "]";
    Caret = 94, "", "^";
    Backtick = 96, "", "`";
    OpenBrace = 123, "", "{";
    Bar = 124, "", "|";
    CloseBrace = 125, "", "}";
    Tilde = 126, "", "~";
    Integer = 260, "T_LNUMBER", "integer";
    Float = 261, "T_DNUMBER", "floating-point number";
    Identifier = 262, "T_STRING", "identifier";
    FullyQualifiedName = 263, "T_NAME_FULLY_QUALIFIED", "fully qualified name";
    RelativeName = 264, "T_NAME_RELATIVE", "namespace-relative name";
    QualifiedName = 265, "T_NAME_QUALIFIED", "namespaced name";
    Variable = 266, "T_VARIABLE", "variable";
    InlineHtml = 267, "T_INLINE_HTML", "T_INLINE_HTML";
    StringContent = 268, "T_ENCAPSED_AND_WHITESPACE", "string content";
    QuotedString = 269, "T_CONSTANT_ENCAPSED_STRING", "quoted string";
    VariableName = 270, "T_STRING_VARNAME", "variable name";
    OffsetNumber = 271, "T_NUM_STRING", "number";
    Include = 272, "T_INCLUDE", "include";
    IncludeOnce = 273, "T_INCLUDE_ONCE", "include_once";
    Eval = 274, "T_EVAL", "eval";
    Require = 275, "T_REQUIRE", "require";
    RequireOnce = 276, "T_REQUIRE_ONCE", "require_once";
    Or = 277, "T_LOGICAL_OR", "or";
    Xor = 278, "T_LOGICAL_XOR", "xor";
    And = 279, "T_LOGICAL_AND", "and";
    Print = 280, "T_PRINT", "print";
    Yield = 281, "T_YIELD", "yield";
    YieldFrom = 282, "T_YIELD_FROM", "yield from";
    InstanceOf = 283, "T_INSTANCEOF", "instanceof";
    New = 284, "T_NEW", "new";
    Clone = 285, "T_CLONE", "clone";
    Exit = 286, "T_EXIT", "exit";
    If = 287, "T_IF", "if";
    ElseIf = 288, "T_ELSEIF", "elseif";
    Else = 289, "T_ELSE", "else";
    EndIf = 290, "T_ENDIF", "endif";
    Echo = 291, "T_ECHO", "echo";
    Do = 292, "T_DO", "do";
    While = 293, "T_WHILE", "while";
    EndWhile = 294, "T_ENDWHILE", "endwhile";
    For = 295, "T_FOR", "for";
    EndFor = 296, "T_ENDFOR", "endfor";
    Foreach = 297, "T_FOREACH", "foreach";
    EndForeach = 298, "T_ENDFOREACH", "endforeach";
    Declare = 299, "T_DECLARE", "declare";
    EndDeclare = 300, "T_ENDDECLARE", "enddeclare";
    As = 301, "T_AS", "as";
    Switch = 302, "T_SWITCH", "switch";
    EndSwitch = 303, "T_ENDSWITCH", "endswitch";
    Case = 304, "T_CASE", "case";
    Default = 305, "T_DEFAULT", "default";
    Match = 306, "T_MATCH", "match";
    Break = 307, "T_BREAK", "break";
    Continue = 308, "T_CONTINUE", "continue";
    Goto = 309, "T_GOTO", "goto";
    Function = 310, "T_FUNCTION", "function";
    Fn = 311, "T_FN", "fn";
    Const = 312, "T_CONST", "const";
    Return = 313, "T_RETURN", "return";
    Try = 314, "T_TRY", "try";
    Catch = 315, "T_CATCH", "catch";
    Finally = 316, "T_FINALLY", "finally";
    Throw = 317, "T_THROW", "throw";
    Use = 318, "T_USE", "use";
    InsteadOf = 319, "T_INSTEADOF", "insteadof";
    Global = 320, "T_GLOBAL", "global";
    Static = 321, "T_STATIC", "static";
    Abstract = 322, "T_ABSTRACT", "abstract";
    Final = 323, "T_FINAL", "final";
    Private = 324, "T_PRIVATE", "private";
    Protected = 325, "T_PROTECTED", "protected";
    Public = 326, "T_PUBLIC", "public";
    PrivateSet = 327, "T_PRIVATE_SET", "private(set)";
    ProtectedSet = 328, "T_PROTECTED_SET", "protected(set)";
    PublicSet = 329, "T_PUBLIC_SET", "public(set)";
    Readonly = 330, "T_READONLY", "readonly";
    Var = 331, "T_VAR", "var";
    Unset = 332, "T_UNSET", "unset";
    Isset = 333, "T_ISSET", "isset";
    Empty = 334, "T_EMPTY", "empty";
    HaltCompiler = 335, "T_HALT_COMPILER", "__halt_compiler";
    Class = 336, "T_CLASS", "class";
    Trait = 337, "T_TRAIT", "trait";
    Interface = 338, "T_INTERFACE", "interface";
    Enum = 339, "T_ENUM", "enum";
    Extends = 340, "T_EXTENDS", "extends";
    Implements = 341, "T_IMPLEMENTS", "implements";
    Namespace = 342, "T_NAMESPACE", "namespace";
    List = 343, "T_LIST", "list";
    Array = 344, "T_ARRAY", "array";
    Callable = 345, "T_CALLABLE", "callable";
    MagicLine = 346, "T_LINE", "__LINE__";
    MagicFile = 347, "T_FILE", "__FILE__";
    MagicDir = 348, "T_DIR", "__DIR__";
    MagicClass = 349, "T_CLASS_C", "__CLASS__";
    MagicTrait = 350, "T_TRAIT_C", "__TRAIT__";
    MagicMethod = 351, "T_METHOD_C", "__METHOD__";
    MagicFunction = 352, "T_FUNC_C", "__FUNCTION__";
    MagicProperty = 353, "T_PROPERTY_C", "__PROPERTY__";
    MagicNamespace = 354, "T_NS_C", "__NAMESPACE__";
    Attribute = 355, "T_ATTRIBUTE", "#[";
    PlusAssign = 356, "T_PLUS_EQUAL", "+=";
    MinusAssign = 357, "T_MINUS_EQUAL", "-=";
    MulAssign = 358, "T_MUL_EQUAL", "*=";
    DivAssign = 359, "T_DIV_EQUAL", "/=";
    ConcatAssign = 360, "T_CONCAT_EQUAL", ".=";
    ModAssign = 361, "T_MOD_EQUAL", "%=";
    AndAssign = 362, "T_AND_EQUAL", "&=";
    OrAssign = 363, "T_OR_EQUAL", "|=";
    XorAssign = 364, "T_XOR_EQUAL", "^=";
    ShiftLeftAssign = 365, "T_SL_EQUAL", "<<=";
    ShiftRightAssign = 366, "T_SR_EQUAL", ">>=";
    CoalesceAssign = 367, "T_COALESCE_EQUAL", "??=";
    BooleanOr = 368, "T_BOOLEAN_OR", "||";
    BooleanAnd = 369, "T_BOOLEAN_AND", "&&";
    Equal = 370, "T_IS_EQUAL", "==";
    NotEqual = 371, "T_IS_NOT_EQUAL", "!=";
    Identical = 372, "T_IS_IDENTICAL", "===";
    NotIdentical = 373, "T_IS_NOT_IDENTICAL", "!==";
    LessOrEqual = 374, "T_IS_SMALLER_OR_EQUAL", "<=";
    GreaterOrEqual = 375, "T_IS_GREATER_OR_EQUAL", ">=";
    Spaceship = 376, "T_SPACESHIP", "<=>";
    ShiftLeft = 377, "T_SL", "<<";
    ShiftRight = 378, "T_SR", ">>";
    Increment = 379, "T_INC", "++";
    Decrement = 380, "T_DEC", "--";
    IntCast = 381, "T_INT_CAST", "(int)";
    FloatCast = 382, "T_DOUBLE_CAST", "(float)";
    StringCast = 383, "T_STRING_CAST", "(string)";
    ArrayCast = 384, "T_ARRAY_CAST", "(array)";
    ObjectCast = 385, "T_OBJECT_CAST", "(object)";
    BoolCast = 386, "T_BOOL_CAST", "(bool)";
    UnsetCast = 387, "T_UNSET_CAST", "(unset)";
    VoidCast = 388, "T_VOID_CAST", "(void)";
    Arrow = 389, "T_OBJECT_OPERATOR", "->";
    NullsafeArrow = 390, "T_NULLSAFE_OBJECT_OPERATOR", "?->";
    DoubleArrow = 391, "T_DOUBLE_ARROW", "=>";
    Comment = 392, "T_COMMENT", "comment";
    DocComment = 393, "T_DOC_COMMENT", "doc comment";
    OpenTag = 394, "T_OPEN_TAG", "open tag";
    OpenTagWithEcho = 395, "T_OPEN_TAG_WITH_ECHO", "<?=";
    CloseTag = 396, "T_CLOSE_TAG", "?>";
    Whitespace = 397, "T_WHITESPACE", "whitespace";
    HeredocStart = 398, "T_START_HEREDOC", "heredoc start";
    HeredocEnd = 399, "T_END_HEREDOC", "heredoc end";
    DollarOpenBrace = 400, "T_DOLLAR_OPEN_CURLY_BRACES", "${";
    InterpolationOpen = 401, "T_CURLY_OPEN", "{$";
    DoubleColon = 402, "T_DOUBLE_COLON", "::";
    Backslash = 403, "T_NS_SEPARATOR", "\\";
    Ellipsis = 404, "T_ELLIPSIS", "...";
    Coalesce = 405, "T_COALESCE", "??";
    Pow = 406, "T_POW", "**";
    PowAssign = 407, "T_POW_EQUAL", "**=";
    Pipe = 408, "T_PIPE", "|>";
    ReferenceAmpersand = 409, "T_AMPERSAND_FOLLOWED_BY_VAR_OR_VARARG", "&";
    Ampersand = 410, "T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG", "&";
    BadCharacter = 411, "T_BAD_CHARACTER", "invalid character";
}

impl TokenKind {
    /// The value of the kind's `T_*` constant, or the code of its single character.
    pub fn id(self) -> u16 {
        self as u16
    }

    /// Whether this is a reserved word that can still name a member or an argument.
    pub(crate) fn is_semi_reserved(self) -> bool {
        (Self::Include.id()..=Self::MagicNamespace.id()).contains(&self.id())
            && !matches!(
                self,
                Self::YieldFrom | Self::HaltCompiler | Self::PrivateSet | Self::ProtectedSet | Self::PublicSet
            )
    }

    /// Whether tokens of this kind differ in their text.
    pub(crate) fn has_content(self) -> bool {
        (Self::Integer.id()..=Self::OffsetNumber.id()).contains(&self.id())
            || matches!(self, Self::HeredocStart | Self::HeredocEnd)
    }
}
