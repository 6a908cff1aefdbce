#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod client;
mod mysqli;
mod pdo;
mod results;
mod session;
mod statement;

use howdah_ext_api::loadable::{Access, Lifecycle, Setting};

howdah_ext_api::loadable_extension!(Mysql);

struct Mysql;

const fn setting(name: &'static str, default: Option<&'static str>, access: Access) -> Setting {
    Setting { name, default, access }
}

impl Lifecycle for Mysql {
    const SETTINGS: &'static [Setting] = &[
        setting("mysqli.allow_local_infile", Some("0"), Access::System),
        setting("mysqli.allow_persistent", Some("1"), Access::System),
        setting("mysqli.default_host", None, Access::All),
        setting("mysqli.default_port", Some("3306"), Access::All),
        setting("mysqli.default_pw", None, Access::All),
        setting("mysqli.default_socket", None, Access::All),
        setting("mysqli.default_user", None, Access::All),
        setting("mysqli.local_infile_directory", None, Access::System),
        setting("mysqli.max_links", Some("-1"), Access::System),
        setting("mysqli.max_persistent", Some("-1"), Access::System),
        setting("mysqlnd.net_read_timeout", Some("86400"), Access::All),
        setting("pdo_mysql.default_socket", None, Access::System),
    ];
}
