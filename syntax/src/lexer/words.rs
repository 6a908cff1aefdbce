//! Reserved words and casts.

use crate::TokenKind::{self, *};

/// No reserved word or cast is longer than `__halt_compiler`.
const LONGEST: usize = 15;

fn lowercase<'b>(word: &[u8], buffer: &'b mut [u8; LONGEST]) -> Option<&'b [u8]> {
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word);
    lower.make_ascii_lowercase();
    Some(lower)
}

/// The reserved word that `word` spells, in any case.
pub(super) fn keyword(word: &[u8]) -> Option<TokenKind> {
    Some(match lowercase(word, &mut [0; LONGEST])? {
        b"__class__" => MagicClass,
        b"__dir__" => MagicDir,
        b"__file__" => MagicFile,
        b"__function__" => MagicFunction,
        b"__halt_compiler" => HaltCompiler,
        b"__line__" => MagicLine,
        b"__method__" => MagicMethod,
        b"__namespace__" => MagicNamespace,
        b"__property__" => MagicProperty,
        b"__trait__" => MagicTrait,
        b"abstract" => Abstract,
        b"and" => And,
        b"array" => Array,
        b"as" => As,
        b"break" => Break,
        b"callable" => Callable,
        b"case" => Case,
        b"catch" => Catch,
        b"class" => Class,
        b"clone" => Clone,
        b"const" => Const,
        b"continue" => Continue,
        b"declare" => Declare,
        b"default" => Default,
        b"die" => Exit,
        b"do" => Do,
        b"echo" => Echo,
        b"else" => Else,
        b"elseif" => ElseIf,
        b"empty" => Empty,
        b"enddeclare" => EndDeclare,
        b"endfor" => EndFor,
        b"endforeach" => EndForeach,
        b"endif" => EndIf,
        b"endswitch" => EndSwitch,
        b"endwhile" => EndWhile,
        b"enum" => Enum,
        b"eval" => Eval,
        b"exit" => Exit,
        b"extends" => Extends,
        b"final" => Final,
        b"finally" => Finally,
        b"fn" => Fn,
        b"for" => For,
        b"foreach" => Foreach,
        b"function" => Function,
        b"global" => Global,
        b"goto" => Goto,
        b"if" => If,
        b"implements" => Implements,
        b"include" => Include,
        b"include_once" => IncludeOnce,
        b"instanceof" => InstanceOf,
        b"insteadof" => InsteadOf,
        b"interface" => Interface,
        b"isset" => Isset,
        b"list" => List,
        b"match" => Match,
        b"namespace" => Namespace,
        b"new" => New,
        b"or" => Or,
        b"print" => Print,
        b"private" => Private,
        b"protected" => Protected,
        b"public" => Public,
        b"readonly" => Readonly,
        b"require" => Require,
        b"require_once" => RequireOnce,
        b"return" => Return,
        b"static" => Static,
        b"switch" => Switch,
        b"throw" => Throw,
        b"trait" => Trait,
        b"try" => Try,
        b"unset" => Unset,
        b"use" => Use,
        b"var" => Var,
        b"while" => While,
        b"xor" => Xor,
        b"yield" => Yield,
        _ => return None,
    })
}

/// The cast that `word` makes between parentheses.
pub(super) fn cast(word: &[u8]) -> Option<TokenKind> {
    Some(match lowercase(word, &mut [0; LONGEST])? {
        b"int" | b"integer" => IntCast,
        b"float" | b"double" | b"real" => FloatCast,
        b"string" | b"binary" => StringCast,
        b"array" => ArrayCast,
        b"object" => ObjectCast,
        b"bool" | b"boolean" => BoolCast,
        b"unset" => UnsetCast,
        b"void" => VoidCast,
        _ => return None,
    })
}
