//! The sample Howdah extension: a file resource.
