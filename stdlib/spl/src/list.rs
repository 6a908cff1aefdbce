//! `SplDoublyLinkedList`, `SplQueue` and `SplStack`, on a ring buffer.

use std::collections::VecDeque;

use howdah_ext_api::linked::*;

use crate::persistence::{Reader, debug_info, ill_typed, list_of, part, serialized};

howdah_ext_api::declarations!("list");

const DELETE: i64 = 1;
const LIFO: i64 = 2;
/// Set in a queue's or stack's mode, whose direction cannot change.
const FROZEN: i64 = 4;

#[derive(Clone, Default)]
pub struct List {
    items: VecDeque<Value>,
    /// For the items that there were when their buffer last grew.
    charge: heap::Charge,
    /// Depends on the class, so it is worked out on first use.
    mode: Option<i64>,
    /// The index of the current item, which follows the item as others come and go.
    cursor: Option<usize>,
    key: i64,
}

impl NativeState for List {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.items.iter().for_each(|item| tracer.value(item));
    }

    fn element(&self, key: &Value) -> Option<Value> {
        self.items.get(self.index_at(key)?).cloned()
    }

    fn has_element(&self, key: &Value) -> Option<bool> {
        Some((key.as_int()? as usize) < self.items.len())
    }

    fn set_element(&mut self, key: &Value, value: &Value) -> Option<()> {
        if key.is_null() {
            self.push(value.clone());
            return Some(());
        }
        let index = self.index_at(key)?;
        self.items.get_mut(index).map(|item| drop(item.replace(value.clone())))
    }

    fn duplicate(&self) -> Option<Self> {
        Some(Self { cursor: (!self.items.is_empty()).then_some(0), key: 0, ..self.clone() })
    }
}

impl List {
    /// As [`index_of`], once the mode is known. The index may be out of range.
    #[inline]
    fn index_at(&self, offset: &Value) -> Option<usize> {
        let offset = usize::try_from(offset.as_int()?).ok()?;
        if self.mode? & LIFO != 0 { self.items.len().checked_sub(offset + 1) } else { Some(offset) }
    }

    #[inline]
    fn prepare_to_grow(&mut self) {
        if self.items.len() == self.items.capacity() {
            self.charge.set(self.items.len() * size_of::<Value>());
        }
    }

    #[inline]
    fn push(&mut self, value: Value) {
        self.prepare_to_grow();
        self.items.push_back(value);
    }

    fn insert(&mut self, index: usize, value: Value) {
        self.prepare_to_grow();
        self.items.insert(index, value);
        self.cursor = self.cursor.map(|cursor| cursor + usize::from(cursor >= index));
    }

    #[inline]
    fn note_removal(&mut self, index: usize) {
        self.cursor = self.cursor.filter(|&cursor| cursor != index).map(|cursor| cursor - usize::from(cursor > index));
    }

    #[inline]
    fn pop(&mut self) -> Option<Value> {
        let item = self.items.pop_back()?;
        self.note_removal(self.items.len());
        Some(item)
    }

    #[inline]
    fn shift(&mut self) -> Option<Value> {
        self.note_removal(0);
        self.items.pop_front()
    }

    fn move_cursor(&mut self, mode: i64) {
        let Some(cursor) = self.cursor else { return };
        if mode & LIFO != 0 {
            self.cursor = cursor.checked_sub(1);
            self.key -= 1;
        } else {
            self.cursor = Some(cursor + 1).filter(|&next| next < self.items.len());
            self.key += i64::from(mode & DELETE == 0);
        }
        if mode & DELETE != 0 {
            drop(if mode & LIFO != 0 { self.pop() } else { self.shift() });
        }
    }

    fn to_array(&self) -> Value {
        self.items.iter().cloned().collect::<Array>().into()
    }
}

fn mode_of(cx: &mut Context, this: This<'_, List>) -> i64 {
    *this.get_mut().mode.get_or_insert_with(|| match () {
        () if cx.is_instance(this.object(), "SplStack") => FROZEN | LIFO,
        () if cx.is_instance(this.object(), "SplQueue") => FROZEN,
        () => 0,
    })
}

#[inline]
fn required(cx: &mut Context, item: Option<Value>, action: &str) -> Result<Value> {
    item.ok_or_else(|| cx.error("RuntimeException", cat!("Can't ", action, " an empty datastructure")))
}

fn offset_argument(cx: &mut Context, index: &Value) -> Result<i64> {
    let number = match index.view() {
        View::Str(text) => number::parse_numeric(text),
        View::Null | View::Bool(_) => Some(Number::Int(index.to_int_silently())),
        _ => index.as_number(),
    };
    match number {
        Some(Number::Int(offset)) => Ok(offset),
        Some(Number::Float(offset)) => Value::float_to_int_implicitly(offset, cx),
        None => Err(cx.argument_type_error(1, "int", index)),
    }
}

/// Where the item at an offset is. A stack counts from its top.
fn index_of(cx: &mut Context, this: This<'_, List>, offset: i64) -> Result<usize> {
    let length = this.get().items.len();
    match usize::try_from(offset) {
        Ok(offset) if offset < length => Ok(if mode_of(cx, this) & LIFO != 0 { length - 1 - offset } else { offset }),
        _ => Err(cx.argument_exception("OutOfRangeException", 1, "is out of range")),
    }
}

fn index_argument(cx: &mut Context, this: This<'_, List>, index: &Value) -> Result<usize> {
    let offset = offset_argument(cx, index)?;
    index_of(cx, this, offset)
}

impl SplDoublyLinkedListMethods for Natives {
    fn add(cx: &mut Context, this: This<'_, List>, index: i64, value: &Value) -> Result {
        let length = this.get().items.len();
        let index = if index == length as i64 { length } else { index_of(cx, this, index)? };
        this.get_mut().insert(index, value.clone());
        Ok(())
    }

    fn pop(cx: &mut Context, this: This<'_, List>) -> Result<Value> {
        let item = this.get_mut().pop();
        required(cx, item, "pop from")
    }

    fn shift(cx: &mut Context, this: This<'_, List>) -> Result<Value> {
        let item = this.get_mut().shift();
        required(cx, item, "shift from")
    }

    fn push(_: &mut Context, this: This<'_, List>, value: &Value) -> Result {
        this.get_mut().push(value.clone());
        Ok(())
    }

    fn unshift(_: &mut Context, this: This<'_, List>, value: &Value) -> Result {
        this.get_mut().insert(0, value.clone());
        Ok(())
    }

    fn top(cx: &mut Context, this: This<'_, List>) -> Result<Value> {
        let item = this.get().items.back().cloned();
        required(cx, item, "peek at")
    }

    fn bottom(cx: &mut Context, this: This<'_, List>) -> Result<Value> {
        let item = this.get().items.front().cloned();
        required(cx, item, "peek at")
    }

    fn debug_info(cx: &mut Context, this: This<'_, List>) -> Result<Array> {
        let fields = [("flags", mode_of(cx, this).into()), ("dllist", this.get().to_array())];
        Ok(debug_info(cx, this.object(), "SplDoublyLinkedList", fields))
    }

    fn count(_: &mut Context, this: This<'_, List>) -> Result<i64> {
        Ok(this.get().items.len() as i64)
    }

    fn is_empty(_: &mut Context, this: This<'_, List>) -> Result<bool> {
        Ok(this.get().items.is_empty())
    }

    fn set_iterator_mode(cx: &mut Context, this: This<'_, List>, mode: i64) -> Result<i64> {
        let old = mode_of(cx, this);
        if old & FROZEN != 0 && (old ^ mode) & LIFO != 0 {
            return Err(
                cx.error("RuntimeException", "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen")
            );
        }
        Ok(*this.get_mut().mode.insert(mode & (DELETE | LIFO) | old & FROZEN))
    }

    fn get_iterator_mode(cx: &mut Context, this: This<'_, List>) -> Result<i64> {
        Ok(mode_of(cx, this))
    }

    fn offset_exists(cx: &mut Context, this: This<'_, List>, index: &Value) -> Result<bool> {
        let offset = offset_argument(cx, index)?;
        Ok((0..this.get().items.len() as i64).contains(&offset))
    }

    fn offset_get(cx: &mut Context, this: This<'_, List>, index: &Value) -> Result<Value> {
        let index = index_argument(cx, this, index)?;
        Ok(this.get().items[index].clone())
    }

    fn offset_set(cx: &mut Context, this: This<'_, List>, index: &Value, value: &Value) -> Result {
        if index.is_null() {
            return Self::push(cx, this, value);
        }
        let index = index_argument(cx, this, index)?;
        this.get_mut().items[index] = value.clone();
        Ok(())
    }

    fn offset_unset(cx: &mut Context, this: This<'_, List>, index: &Value) -> Result {
        let index = index_argument(cx, this, index)?;
        let mut list = this.get_mut();
        list.note_removal(index);
        list.items.remove(index);
        Ok(())
    }

    fn rewind(cx: &mut Context, this: This<'_, List>) -> Result {
        let is_reversed = mode_of(cx, this) & LIFO != 0;
        let mut list = this.get_mut();
        list.key = if is_reversed { list.items.len() as i64 - 1 } else { 0 };
        list.cursor = (!list.items.is_empty()).then_some(list.key as usize);
        Ok(())
    }

    fn current(_: &mut Context, this: This<'_, List>) -> Result<Value> {
        let list = this.get();
        Ok(list.cursor.and_then(|cursor| list.items.get(cursor)).cloned().into())
    }

    fn key(_: &mut Context, this: This<'_, List>) -> Result<i64> {
        Ok(this.get().key)
    }

    fn prev(cx: &mut Context, this: This<'_, List>) -> Result {
        let mode = mode_of(cx, this);
        this.get_mut().move_cursor(mode ^ LIFO);
        Ok(())
    }

    fn next(cx: &mut Context, this: This<'_, List>) -> Result {
        let mode = mode_of(cx, this);
        this.get_mut().move_cursor(mode);
        Ok(())
    }

    fn valid(_: &mut Context, this: This<'_, List>) -> Result<bool> {
        Ok(this.get().cursor.is_some())
    }

    fn unserialize(cx: &mut Context, this: This<'_, List>, data: &Str) -> Result {
        if data.is_empty() {
            return Ok(());
        }
        let mut reader = Reader::new(data);
        let mut list = List { mode: Some(reader.value(cx, |mode| mode.as_int())?), ..List::default() };
        while !reader.is_finished() {
            reader.expect(cx, ":")?;
            list.push(reader.value(cx, Some)?);
        }
        *this.get_mut() = list;
        Ok(())
    }

    fn serialize(cx: &mut Context, this: This<'_, List>) -> Result<Str> {
        let mut text = cat!("i:", mode_of(cx, this), ";");
        let items = this.get().items.clone();
        for item in items {
            text.extend(cat!(":", serialized(cx, item)?));
        }
        Ok(Str::new(&text))
    }

    fn item(_: &mut Context, this: This<'_, List>, index: i64) -> Result<Value> {
        Ok(this.get().items.get(index as usize).cloned().into())
    }

    fn magic_serialize(cx: &mut Context, this: This<'_, List>) -> Result<Array> {
        let items = this.get().to_array();
        Ok(list_of([mode_of(cx, this).into(), items, cx.stored_properties(this.object()).into()]))
    }

    fn magic_unserialize(cx: &mut Context, this: This<'_, List>, data: &Array) -> Result {
        let (Some(mode), Some(items), Some(properties)) =
            (part(data, 0).as_int(), part(data, 1).into_array(), part(data, 2).into_array())
        else {
            return Err(ill_typed(cx));
        };
        this.get_mut().mode = Some(mode);
        items.values().for_each(|item| this.get_mut().push(item.clone_unref()));
        cx.restore_properties(this.object(), &properties)
    }
}
