//! The stored form of a unit. It has no version: whoever stores units keys them by this crate's source.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use crate::codec::{Codec, Reader, codec_enums, codec_structs, codec_via};
use crate::lazy_body::{Fallback, Image};
use crate::verify::{Outline, verify_declarations};
use crate::*;

impl Unit {
    /// The unit as bytes that [`Unit::decode`] reads.
    pub fn encode(&self) -> Vec<u8> {
        encode(self)
    }

    /// Decodes and verifies the declarations. Each body stays in `bytes` until [`LazyBody::get`] asks for it.
    /// If they are borrowed, no name or string is copied.
    pub fn decode(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, DecodeError> {
        Self::decode_image(bytes.into(), None)
    }

    /// As [`Unit::decode`], for bytes that may be unsound. If a body proves invalid, the unit may be running already,
    /// so the body is taken from what `recompile` returns. That must pass the test that `recompile` is given.
    pub fn decode_with_fallback(
        bytes: impl Into<Cow<'static, [u8]>>,
        recompile: impl Fn(&dyn Fn(&Unit) -> bool) -> Unit + Send + Sync + 'static,
    ) -> Result<Self, DecodeError> {
        Self::decode_image(bytes.into(), Some(Fallback::new(Box::new(recompile))))
    }

    fn decode_image(bytes: Cow<'static, [u8]>, fallback: Option<Fallback>) -> Result<Self, DecodeError> {
        let image = Arc::new(Image { bytes, outline: OnceLock::new(), fallback });
        let unit = Reader::new(&image, 0..image.bytes.len()).finish()?;
        verify_declarations(&unit)?;
        image.outline.get_or_init(|| Outline::of(&unit));
        Ok(unit)
    }
}

pub(crate) fn encode(value: &impl Codec) -> Vec<u8> {
    let mut out = Vec::new();
    value.write(&mut out);
    out
}

codec_structs! {
    Unit { functions, classes, main, hoisted_functions, hoisted_classes, constants, diagnostics, halt_offset, digest }
    Diagnostic { level, message, line }
    Annotations { doc_comment, attributes }
    Attribute { name, arguments, line, objection }
    Function { name, flags, modifiers, params, required, return_type, captures, lines, annotations, body }
    Param { name, ty, flags, default, annotations }
    Class {
        name, kind, modifiers, is_anonymous, is_native, parent, interfaces, traits, trait_rules, backing, constants,
        properties, methods, lines, annotations
    }
    ClassConstant { name, modifiers, ty, is_case, value, annotations }
    Property { name, modifiers, ty, is_promoted, default, get_hook, set_hook, annotations }
    Type { mask, classes }
    Body { code, lines, ranges, constants, locals, registers, handlers, jump_tables, statics }
    SourceRange { code, source }
    Handler { start, end, kind, target, register }
    Instruction { op, x, n, a, b, c }
}

codec_enums! {
    Initializer { 0: Literal(value), 1: Code(function, source) }
    ClassKind { 0: Class, 1: Interface, 2: Trait, 3: Enum }
    TraitRule { 0: InsteadOf { source, method, excluded }, 1: Alias { source, method, alias, modifiers } }
    Constant { 0: Null, 1: Bool(flag), 2: Int(int), 3: Float(float), 4: String(bytes), 5: List(items), 6: Map(entries) }
    HandlerKind { 0: Catch, 1: Finally, 2: InFinally, 3: Silence }
    JumpTable { 0: Ints(cases), 1: Strings(cases) }
}

codec_via! {
    FunctionId as u32: |id| id.0, |index| Some(FunctionId(index));
    ClassId as u32: |id| id.0, |index| Some(ClassId(index));
    Operand as u32: |operand| operand.0, |bits| Some(Operand(bits));
    Op as u8: |&op| op as u8, |number| Op::ALL.get(usize::from(number)).copied();
    Modifiers as u16: Modifiers::bits, Modifiers::from_bits;
    FunctionFlags as u16: FunctionFlags::bits, FunctionFlags::from_bits;
    ParamFlags as u8: ParamFlags::bits, ParamFlags::from_bits;
    TypeMask as u16: TypeMask::bits, TypeMask::from_bits;
}
