//! The system log.

use howdah_ext_api::linked::*;

use crate::c_library;

howdah_ext_api::declarations!("syslog");

/// The facilities, in the order of their numbers.
const FACILITIES: [&str; 24] = [
    "kern", "user", "mail", "daemon", "auth", "syslog", "lpr", "news", "uucp", "cron", "authpriv", "ftp", "", "", "",
    "", "local0", "local1", "local2", "local3", "local4", "local5", "local6", "local7",
];

/// The request's use of the log, which ends with it.
#[derive(Default)]
struct Log {
    is_open: bool,
}

impl Drop for Log {
    fn drop(&mut self) {
        c_library::set_log(None);
    }
}

fn configured_facility(cx: &Context) -> i64 {
    let name = cx.setting("syslog.facility").unwrap_or_default().to_lower();
    let name = name.strip_prefix(b"log_").unwrap_or(&name);
    let number = FACILITIES.iter().position(|known| !known.is_empty() && known.as_bytes() == name);
    number.map_or(libc::LOG_USER.into(), |number| number as i64 * 8)
}

/// A message's entries under a value of `syslog.filter`.
fn entries(message: &[u8], filter: &[u8]) -> Vec<Vec<u8>> {
    if filter == b"raw" {
        return vec![message.into()];
    }
    let escape = |&byte: &u8| match (byte, filter) {
        (b' '..=b'~', _) | (0x80.., b"all" | b"no-ctrl") | (1..b' ', b"all") => vec![byte],
        _ => format!("\\x{byte:02x}").into_bytes(),
    };
    message.split(|&byte| byte == b'\n').map(|line| line.iter().flat_map(escape).collect()).collect()
}

impl Functions for Natives {
    fn openlog(cx: &mut Context, prefix: &Str, flags: i64, facility: i64) -> Result {
        cx.request_state::<Log>().is_open = true;
        c_library::set_log(Some((prefix, flags as i32, facility as i32)));
        Ok(())
    }

    fn closelog(cx: &mut Context) -> Result {
        cx.request_state::<Log>().is_open = false;
        c_library::set_log(None);
        Ok(())
    }

    fn syslog(cx: &mut Context, priority: i64, message: &Str) -> Result {
        if !cx.request_state::<Log>().is_open {
            let (prefix, facility) = (cx.setting("syslog.ident").unwrap_or_default(), configured_facility(cx));
            Self::openlog(cx, &prefix, 0, facility)?;
        }
        // With `LOG_PERROR`, the entries go to standard error as well.
        cx.flush_output();
        for entry in entries(message, &cx.setting("syslog.filter").unwrap_or_default()) {
            c_library::log(priority as i32, &entry);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn filters_escape_what_they_do_not_allow() {
        let cases: [(&str, &[&[u8]]); 4] = [
            ("raw", &[b"a\t\xe9\nb\x7f"]),
            ("all", &[b"a\t\xe9", br"b\x7f"]),
            ("no-ctrl", &[b"a\\x09\xe9", br"b\x7f"]),
            ("ascii", &[br"a\x09\xe9", br"b\x7f"]),
        ];
        for (filter, expected) in cases {
            assert_eq!(super::entries(b"a\t\xe9\nb\x7f", filter.as_bytes()), expected, "{filter}");
        }
    }
}
