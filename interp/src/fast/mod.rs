//! Fast paths. Each handles the common operands of an instruction and declines the rest into its general path,
//! before it has changed anything that the general path would not. None reports an error.

pub(crate) mod arithmetic;
pub(crate) mod calls;
pub(crate) mod control;
pub(crate) mod elements;
pub(crate) mod iteration;
pub(crate) mod members;
pub(crate) mod paths;
pub(crate) mod strings;
