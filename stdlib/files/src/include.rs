//! What `include` needs of the wrappers.

use howdah_ext_api::linked::*;

use crate::driver::Adjustment;
use crate::failure::reason;
use crate::handle::Handle;
use crate::location::{as_path, path_string, split_url};
use crate::open::{Opening, Purpose};
use crate::status::{Inquiry, status_of};
use crate::wrapper::{Registry, Served, phar};

/// The host's way to source that a wrapper serves.
pub static SOURCE_WRAPPERS: SourceWrappers = SourceWrappers { resolve, fetch };

/// The entries of `include_path`. The colon of a URL divides none.
fn entries(mut list: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let start = split_url(list).map_or(0, |(_, target)| list.len() - target.len());
        let end = memchr::memchr(b':', &list[start..]).map_or(list.len(), |colon| start + colon);
        let entry = (!list.is_empty()).then_some(&list[..end]);
        list = list.get(end + 1..).unwrap_or_default();
        entry
    })
}

fn resolve(cx: &mut Context, name: &Str) -> Result<Option<Str>> {
    let wraps_files = !matches!(cx.request_state::<Registry>().for_files(), Served::Natively);
    if name.contains(&0) || (!wraps_files && (name.starts_with(b"/") || name.starts_with(b"file:///"))) {
        return Ok(None);
    }
    if split_url(name).is_some() {
        return Ok(Some(phar::canonical_url(cx, name)));
    }
    if let Some(url) = phar::in_running_archive(cx, name) {
        return Ok(Some(url));
    }
    let is_anchored = [&b"/"[..], b"./", b"../"].iter().any(|start| name.starts_with(start));
    let (list, (script, _)) = (cx.setting("include_path").unwrap_or_default(), cx.location());
    let beside = memchr::memrchr(b'/', &script).map(|slash| &script[..slash]);
    let folders = || entries(&list).chain(beside).filter(|folder| !is_anchored && !folder.is_empty());
    let mut found = name.clone();
    if wraps_files || folders().any(|folder| split_url(folder).is_some()) {
        for candidate in folders().map(|folder| Str::concat(&[folder, b"/", name])) {
            if split_url(&candidate).is_some() && status_of(cx, &candidate, Inquiry::QUIET)?.is_some() {
                return Ok(Some(phar::canonical_url(cx, &candidate)));
            }
            if as_path(&candidate).exists() {
                found = candidate;
                break;
            }
        }
    }
    Ok(wraps_files.then(|| as_path(&found).canonicalize().map_or(found.clone(), path_string)))
}

fn fetch(cx: &mut Context, url: &Str) -> Result<Fetched> {
    let handle = match (Opening { purpose: Purpose::Include, ..Opening::new(url, b"rb") }).try_open(cx)? {
        Ok(stream) => Handle::from(stream),
        Err(error) => return Ok(Fetched::Missing(reason(&error))),
    };
    // PHP calls no wrapper while an exception is under way.
    read_source(cx, &handle).inspect_err(|_| handle.abandon())
}

fn read_source(cx: &mut Context, handle: &Handle) -> Result<Fetched> {
    handle.driver().map(|driver| driver.adjust(cx, Adjustment::ReadBuffer(0))).transpose()?;
    let size = handle.status(cx)?.and_then(|status| usize::try_from(status.size).ok());
    let size = size.filter(|&size| size > 0 && handle.peek().filters.is_empty());
    let limit = size.unwrap_or(usize::MAX);
    let text = handle.buffer_all(cx, size.unwrap_or(0), limit)?.then(|| handle.take_up_to(limit));
    let path = handle.peek().uri.clone().unwrap_or_default();
    handle.close(cx)?;
    Ok(text.map_or(Fetched::Unreadable, |text| Fetched::Source { path, text }))
}
