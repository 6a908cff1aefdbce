//! Set operations under a script's comparison: each array is sorted, and then all are walked side by side.
//!
//! Scripts pass callbacks that are no true ordering, so the result depends on making the same calls as PHP.

use howdah_ext_api::linked::*;

use super::{Operation, retained};
use crate::copying::arrays_in;
use crate::sorting::{Comparison, hybrid};

#[derive(Clone, Copy)]
struct Element<'a> {
    key: Key<'a>,
    value: &'a Value,
    rank: usize,
}

/// What the arrays are sorted by.
#[derive(Clone, Copy)]
enum Order<'a> {
    Values(&'a Comparison),
    /// With the comparison that the values of equal keys must also pass, if there is one.
    Keys(&'a Comparison, Option<&'a Comparison>),
}

pub(super) fn by_value(
    cx: &mut Context,
    operation: Operation,
    array: &Array,
    others: &[Value],
    values: &Comparison,
) -> Result<Array> {
    Order::Values(values).apply(cx, operation, array, others)
}

pub(super) fn by_key(
    cx: &mut Context,
    operation: Operation,
    array: &Array,
    others: &[Value],
    keys: &Comparison,
    values: Option<&Comparison>,
) -> Result<Array> {
    Order::Keys(keys, values).apply(cx, operation, array, others)
}

impl Order<'_> {
    fn compare(self, cx: &mut Context, left: Element<'_>, right: Element<'_>) -> Result<i32> {
        match self {
            Self::Values(values) => values.compare(cx, left.value, right.value),
            Self::Keys(keys, _) => keys.compare(cx, &left.key.to_value(), &right.key.to_value()),
        }
    }

    /// Whether two elements that sort as equal match.
    fn confirms(self, cx: &mut Context, left: Element<'_>, right: Element<'_>) -> Result<bool> {
        match self {
            Self::Keys(_, Some(values)) => Ok(values.compare(cx, left.value, right.value)? == 0),
            _ => Ok(true),
        }
    }

    fn sort<'a>(self, cx: &mut Context, array: &'a Array) -> Result<Vec<Element<'a>>> {
        let mut elements: Vec<_> =
            array.iter().zip(0..).map(|((key, value), rank)| Element { key, value, rank }).collect();
        hybrid::sort(&mut elements, &mut |left, right| Ok(self.compare(cx, left, right)? > 0))?;
        Ok(elements)
    }

    fn apply(self, cx: &mut Context, operation: Operation, array: &Array, others: &[Value]) -> Result<Array> {
        let own = self.sort(cx, array)?;
        let others: Vec<_> = arrays_in(others).map(|other| self.sort(cx, other)).collect::<Result<_>>()?;
        let mut others: Vec<_> = others.iter().map(Vec::as_slice).collect();
        let (mut own, mut is_kept) = (own.as_slice(), vec![false; array.len()]);
        while !own.is_empty() {
            let (count, keeps) = match operation {
                Operation::Difference => self.subtract_next(cx, own, &mut others)?,
                Operation::Intersection => self.intersect_next(cx, own, &mut others)?,
            };
            own[..count].iter().for_each(|element| is_kept[element.rank] = keeps);
            own = &own[count..];
        }
        Ok(retained(array, &is_kept))
    }

    /// Drops what sorts before `element` from the front of `other`. Returns how it compares with what is then first.
    fn catch_up(self, cx: &mut Context, element: Element<'_>, other: &mut &[Element<'_>]) -> Result<Option<i32>> {
        while let [first, rest @ ..] = *other {
            match self.compare(cx, element, *first)? {
                1.. => *other = rest,
                order => return Ok(Some(order)),
            }
        }
        Ok(None)
    }

    /// How many elements at the front share the first one's fate.
    fn run_len(self, cx: &mut Context, own: &[Element<'_>]) -> Result<usize> {
        let mut len = 1;
        while matches!(self, Self::Values(_)) && len < own.len() && self.compare(cx, own[len - 1], own[len])? == 0 {
            len += 1;
        }
        Ok(len)
    }

    /// Settles the elements at the front of `own`: how many, and whether they stay.
    fn subtract_next(
        self,
        cx: &mut Context,
        own: &[Element<'_>],
        others: &mut [&[Element<'_>]],
    ) -> Result<(usize, bool)> {
        let keeps = Operation::Difference.keeps(others, |other| {
            if let Self::Values(_) = self {
                let is_found = self.catch_up(cx, own[0], other)? == Some(0);
                *other = &other[usize::from(is_found)..];
                return Ok(is_found);
            }
            for &candidate in *other {
                if self.compare(cx, own[0], candidate)? == 0 {
                    return self.confirms(cx, own[0], candidate);
                }
            }
            Ok(false)
        })?;
        Ok((self.run_len(cx, own)?, keeps))
    }

    /// As [`Order::subtract_next`].
    fn intersect_next(
        self,
        cx: &mut Context,
        own: &[Element<'_>],
        others: &mut [&[Element<'_>]],
    ) -> Result<(usize, bool)> {
        for other in others {
            let Some(order) = self.catch_up(cx, own[0], other)? else { return Ok((own.len(), false)) };
            if order != 0 || !self.confirms(cx, own[0], other[0])? {
                let mut count = 1;
                while matches!(self, Self::Values(_))
                    && count < own.len()
                    && self.compare(cx, own[count], other[0])? < 0
                {
                    count += 1;
                }
                return Ok((count, false));
            }
            *other = &other[1..];
        }
        Ok((self.run_len(cx, own)?, true))
    }
}
