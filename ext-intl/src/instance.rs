//! What the objects of intl's classes have in common: something of ICU's inside, and a last error of their own.

use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::error::{LastError, Outcome, attempt_and, insist};

/// What one class keeps in each of its objects.
pub(crate) trait Content: Sized + 'static {
    const CLASS: &'static str;

    fn duplicate(&self) -> Option<Self> {
        None
    }

    /// `==`, where that is not a comparison of properties.
    fn equals(&self, _other: &Self) -> Option<bool> {
        None
    }
}

pub(crate) struct Instance<T> {
    /// Shared, so that it need not stay borrowed while PHP code runs.
    content: Option<Rc<T>>,
    error: LastError,
}

impl<T> Default for Instance<T> {
    fn default() -> Self {
        Self { content: None, error: LastError::default() }
    }
}

impl<T: Content> NativeState for Instance<T> {
    fn duplicate(&self) -> Option<Self> {
        Some(Self { content: Some(Rc::new(self.content.as_ref()?.duplicate()?)), ..Self::default() })
    }

    fn compare(&self, other: &Self) -> Option<i32> {
        self.content.as_ref()?.equals(other.content.as_ref()?).map(|is_equal| i32::from(!is_equal))
    }
}

/// An object's content, if it is of that class and has been constructed.
pub(crate) fn content_of<T: Content>(object: &Object) -> Option<Rc<T>> {
    object.state::<Instance<T>>()?.borrow().content.clone()
}

/// A new object of a class, with this content.
pub(crate) fn wrap_as<T: Content>(cx: &mut Context, class: &str, content: T) -> Result<Object> {
    let object = cx.instantiate(class)?;
    object.state::<Instance<T>>().inspect(|state| state.borrow_mut().content = Some(Rc::new(content)));
    Ok(object)
}

pub(crate) fn wrap<T: Content>(cx: &mut Context, content: T) -> Outcome<Object> {
    Ok(wrap_as(cx, T::CLASS, content)?)
}

/// The ways in which a method's body gets at its object.
pub(crate) trait Receiver<T>: Copy {
    fn construct(self, cx: &mut Context, make: impl FnOnce(&mut Context) -> Outcome<T>) -> Result;

    fn replace(self, content: T);

    fn content(self, cx: &mut Context) -> Result<Rc<T>>;

    /// Does a method's work, and gives `None` if it fails.
    fn attempt<R>(self, cx: &mut Context, work: impl FnOnce(&mut Context, &T) -> Outcome<R>) -> Result<Option<R>>;

    fn succeeds(self, cx: &mut Context, work: impl FnOnce(&mut Context, &T) -> Outcome<()>) -> Result<bool> {
        Ok(self.attempt(cx, work)?.is_some())
    }

    fn error_code(self) -> i64;

    fn error_message(self) -> Str;
}

impl<T: Content> Receiver<T> for This<'_, Instance<T>> {
    fn construct(self, cx: &mut Context, make: impl FnOnce(&mut Context) -> Outcome<T>) -> Result {
        if self.get().content.is_some() {
            return Err(cx.error("Error", cat!(T::CLASS, " object is already constructed")));
        }
        insist(cx, make).map(|content| self.replace(content))
    }

    fn replace(self, content: T) {
        self.get_mut().content = Some(Rc::new(content));
    }

    fn content(self, cx: &mut Context) -> Result<Rc<T>> {
        let content = self.get().content.clone();
        content.ok_or_else(|| cx.error("Error", cat!("Found unconstructed ", T::CLASS)))
    }

    fn attempt<R>(self, cx: &mut Context, work: impl FnOnce(&mut Context, &T) -> Outcome<R>) -> Result<Option<R>> {
        let content = self.content(cx)?;
        self.get_mut().error = LastError::default();
        attempt_and(cx, |cx| work(cx, &content), |error| self.get_mut().error = error.clone())
    }

    fn error_code(self) -> i64 {
        self.get().error.status.0.into()
    }

    fn error_message(self) -> Str {
        self.get().error.describe()
    }
}

/// The bodies of `getErrorCode` and `getErrorMessage`, given their Rust types.
macro_rules! error_methods {
    ($code:ty, $message:ty) => {
        fn get_error_code(_: &mut Context, this: This<'_, State>) -> Result<$code> {
            Ok(this.error_code().into())
        }

        fn get_error_message(_: &mut Context, this: This<'_, State>) -> Result<$message> {
            Ok(this.error_message().into())
        }
    };
}

pub(crate) use error_methods;

/// The position of a method's argument, which is one more where the method is called as a function.
pub(crate) fn position(cx: &mut Context, in_method: usize) -> usize {
    in_method + usize::from(!cx.function_name().contains(&b':'))
}
