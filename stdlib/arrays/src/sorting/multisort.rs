//! `array_multisort`: several arrays sorted as the columns of one table.

use howdah_ext_api::linked::*;

use super::comparison::SORT_FLAG_CASE;
use super::{Comparison, Direction, dense_values, stable_order};
use crate::copying::{Indices, collect};

const SORT_DESC: i64 = 3;
const SORT_ASC: i64 = 4;

/// An array argument, and the flags that followed it.
struct Column<'a> {
    variable: Option<&'a Ref>,
    array: Array,
    direction: Option<Direction>,
    comparison: Option<Comparison>,
}

fn columns<'a>(cx: &mut Context, arguments: impl Iterator<Item = &'a Value>) -> Result<Vec<Column<'a>>> {
    let mut columns = Vec::new();
    for (argument, position) in arguments.zip(1..) {
        let is_repeated = match (argument.unref().view(), columns.last_mut()) {
            (View::Array(array), _) => {
                columns.push(Column {
                    variable: argument.as_reference(),
                    array: array.clone(),
                    direction: None,
                    comparison: None,
                });
                false
            }
            (View::Int(flag), Some(column)) => match flag & !SORT_FLAG_CASE {
                SORT_ASC | SORT_DESC => {
                    let direction = if flag == SORT_DESC { Direction::Descending } else { Direction::Ascending };
                    column.direction.replace(direction).is_some()
                }
                0..=6 => column.comparison.replace(Comparison::of(flag)).is_some(),
                _ => return Err(cx.argument_error(position, "must be a valid sort flag")),
            },
            _ => return Err(cx.argument_exception("TypeError", position, "must be an array or a sort flag")),
        };
        if is_repeated {
            let problem = "must be an array or a sort flag that has not already been specified";
            return Err(cx.argument_exception("TypeError", position, problem));
        }
    }
    Ok(columns)
}

pub(super) fn multisort<'a>(cx: &mut Context, arguments: impl Iterator<Item = &'a Value>) -> Result {
    let columns = columns(cx, arguments)?;
    let len = columns.first().map_or(0, |column| column.array.len());
    if columns.iter().any(|column| column.array.len() != len) {
        return Err(cx.error("ValueError", "Array sizes are inconsistent"));
    }
    let cells: Vec<_> = columns.iter().map(|column| dense_values(&column.array)).collect();
    let (order, outcome) = stable_order(len, |left, right| {
        for (column, cells) in columns.iter().zip(&cells) {
            match column.comparison.as_ref().unwrap_or(&Comparison::Regular).compare(cx, &cells[left], &cells[right])? {
                0 => {}
                order => return Ok(order * column.direction.unwrap_or(Direction::Ascending) as i32),
            }
        }
        Ok(0)
    });
    outcome?;
    for Column { variable, array, .. } in &columns {
        if let Some(variable) = variable.filter(|_| len > 0) {
            let entries: Vec<_> = array.iter().collect();
            let mut sorted = collect(array, order.iter().map(|&rank| entries[rank as usize]), Indices::Renumber);
            // The next index counts the string keys too.
            let last = len as i64 - 1;
            if !sorted.contains_key(last) {
                sorted.set(last, Value::NULL);
                sorted.remove(last);
            }
            cx.assign_sorted(variable, sorted)?;
        }
    }
    Ok(())
}
