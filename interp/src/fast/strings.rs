//! Joining and printing strings.

use howdah_bytecode::Op;
use howdah_value::{Str, StrBuf, Tag, Value, View};

use crate::Vm;
use crate::at::{At, Next, variable};
use crate::general::expressions;

/// The most bytes that an integer takes in decimal.
const INT_WIDTH: usize = 20;

/// Appends a string or an integer to a variable that holds a string. `piece` must not borrow from that variable.
#[inline(always)]
pub(crate) fn append(variable: &mut Value, piece: &Value) -> Option<()> {
    let string = variable.as_str_mut()?;
    match piece.view() {
        View::Str(piece) if string.is_empty() => *string = piece.clone(),
        View::Str(piece) => string.append(piece),
        View::Int(piece) => string.append(itoa::Buffer::new().format(piece).as_bytes()),
        _ => return None,
    }
    Some(())
}

#[inline(always)]
pub(crate) fn concat(vm: &mut Vm, at: At) -> Next {
    let (left, right) = (at.peek(at.b), at.peek(at.c));
    if left.tag() == Tag::Str && matches!(right.tag(), Tag::Str | Tag::Int) && !std::ptr::eq(left, right) {
        if at.a == at.b {
            // SAFETY: the operand is a register, and the piece lives elsewhere. A typed reference that holds a string takes another.
            append(unsafe { variable(at.slot(at.a)) }, right);
            at.release(at.c);
            return at.settled(vm, at.next());
        }
        if at.raw(at.b).tag() == Tag::Str {
            let mut result = at.take(at.b);
            append(&mut result, right);
            at.release(at.c);
            return at.put_and_settle(vm, result, at.next());
        }
    }
    expressions::binary(vm, at, Op::Concat)
}

#[inline(never)]
pub(crate) fn join(vm: &mut Vm, at: At) -> Next {
    let first = at.extension(0);
    let own = (first.b == at.a && !at.a.is_temp()).then(|| at.peek(at.a)).filter(|own| own.tag() == Tag::Str);
    let parts = at.extensions().skip(usize::from(own.is_some())).map(|part| part.peek(part.b));
    let mut size = 0;
    for part in parts.clone() {
        size += match part.view() {
            View::Str(string) if !own.is_some_and(|own| std::ptr::eq(own, part)) => string.len(),
            View::Int(_) => INT_WIDTH,
            _ => return expressions::join(vm, at),
        };
    }
    if own.is_some() {
        // SAFETY: the operand is a local, and no part lives in it.
        parts.for_each(|part| _ = append(unsafe { variable(at.slot(at.a)) }, part));
        at.release_operands();
        return at.settled(vm, at.after());
    }
    let mut text = StrBuf::with_capacity(size);
    parts.for_each(|part| match part.as_str() {
        Some(string) => text.extend(string),
        None => text.push_int(part.payload() as i64),
    });
    at.release_operands();
    at.put_and_settle(vm, text.into(), at.after())
}

#[inline(never)]
pub(crate) fn echo(vm: &mut Vm, at: At) -> Next {
    match at.raw(at.b).as_str() {
        Some(text) if vm.buffer_output(text) => {
            at.release(at.b);
            at.settled(vm, at.next())
        }
        _ => expressions::echo(vm, at),
    }
}

/// A string's byte at an offset, which counts from the end if it is negative.
#[inline(always)]
pub(crate) fn byte_at(string: &Str, offset: i64) -> Option<Value> {
    let offset = if offset < 0 { offset + string.len() as i64 } else { offset };
    string.get(offset as usize).map(|&byte| Str::byte(byte).into())
}
