//! `IntlIterator`: a list of names.

use howdah_ext_api::loadable::*;

use crate::error::Outcome;

howdah_ext_api::declarations!("iterator");

#[derive(Default)]
pub(crate) struct Names {
    all: Vec<Vec<u8>>,
    /// How many have been stepped onto. As in PHP, none is current before a `rewind` or a `next`.
    reached: usize,
}

impl NativeState for Names {}

impl Names {
    pub(crate) fn iterator(cx: &mut Context, all: Vec<Vec<u8>>) -> Outcome<Object> {
        let iterator = cx.instantiate("IntlIterator")?;
        iterator.state::<Self>().inspect(|names| names.borrow_mut().all = all);
        Ok(iterator)
    }

    fn current(&self) -> Option<&[u8]> {
        self.all.get(self.reached.checked_sub(1)?).map(Vec::as_slice)
    }
}

impl IntlIteratorMethods for Natives {
    fn current(_: &mut Context, this: This<'_, Names>) -> Result<Value> {
        Ok(this.get().current().into())
    }

    fn key(_: &mut Context, this: This<'_, Names>) -> Result<Value> {
        Ok(this.get().reached.saturating_sub(1).into())
    }

    fn next(_: &mut Context, this: This<'_, Names>) -> Result {
        this.get_mut().reached += 1;
        Ok(())
    }

    fn rewind(_: &mut Context, this: This<'_, Names>) -> Result {
        this.get_mut().reached = 1;
        Ok(())
    }

    fn valid(_: &mut Context, this: This<'_, Names>) -> Result<bool> {
        Ok(this.get().current().is_some())
    }
}
