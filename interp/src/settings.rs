//! The ini settings that exist, with the defaults that PHP's command line has without a `php.ini`.

/// One ini setting.
pub struct Setting {
    pub name: &'static str,
    pub default: Option<&'static str>,
    /// Where it may be changed, as PHP's `INI_*` bits.
    pub access: u8,
}

const USER: u8 = 1;
const PER_DIRECTORY: u8 = 2;
const SYSTEM: u8 = 4;
const PER_DIRECTORY_OR_SYSTEM: u8 = PER_DIRECTORY | SYSTEM;
const ALL: u8 = USER | PER_DIRECTORY | SYSTEM;

impl Setting {
    pub fn find(name: &[u8]) -> Option<&'static Self> {
        SETTINGS.binary_search_by(|setting| setting.name.as_bytes().cmp(name)).ok().map(|index| &SETTINGS[index])
    }

    /// Every setting, sorted by name.
    pub fn all() -> &'static [Self] {
        SETTINGS
    }

    /// Whether a `.user.ini` file may change it.
    pub fn folders_may_change(&self) -> bool {
        self.access & (USER | PER_DIRECTORY) != 0
    }

    pub fn scripts_may_change(&self) -> bool {
        self.access & USER != 0
    }
}

const fn setting(name: &'static str, default: Option<&'static str>, access: u8) -> Setting {
    Setting { name, default, access }
}

static SETTINGS: &[Setting] = &[
    setting("SMTP", Some("localhost"), ALL),
    setting("allow_url_fopen", Some("1"), SYSTEM),
    setting("allow_url_include", Some("0"), SYSTEM),
    setting("apc.enable_cli", Some("0"), SYSTEM),
    setting("apc.enabled", Some("1"), SYSTEM),
    setting("apc.shm_size", Some("32M"), SYSTEM),
    setting("arg_separator.input", Some("&"), PER_DIRECTORY_OR_SYSTEM),
    setting("arg_separator.output", Some("&"), ALL),
    setting("assert.active", Some("1"), ALL),
    setting("assert.bail", Some("0"), ALL),
    setting("assert.callback", None, ALL),
    setting("assert.exception", Some("1"), ALL),
    setting("assert.warning", Some("1"), ALL),
    setting("auto_append_file", None, PER_DIRECTORY_OR_SYSTEM),
    setting("auto_detect_line_endings", Some("0"), ALL),
    setting("auto_globals_jit", Some("1"), PER_DIRECTORY_OR_SYSTEM),
    setting("auto_prepend_file", None, PER_DIRECTORY_OR_SYSTEM),
    setting("bcmath.scale", Some("0"), ALL),
    setting("browscap", None, SYSTEM),
    setting("date.default_latitude", Some("31.7667"), ALL),
    setting("date.default_longitude", Some("35.2333"), ALL),
    setting("date.sunrise_zenith", Some("90.833333"), ALL),
    setting("date.sunset_zenith", Some("90.833333"), ALL),
    setting("date.timezone", Some("UTC"), ALL),
    setting("default_charset", Some("UTF-8"), ALL),
    setting("default_mimetype", Some("text/html"), ALL),
    setting("default_socket_timeout", Some("60"), ALL),
    setting("disable_functions", Some(""), SYSTEM),
    setting("display_errors", Some("1"), ALL),
    setting("display_startup_errors", Some("1"), ALL),
    setting("doc_root", None, SYSTEM),
    setting("docref_ext", Some(""), ALL),
    setting("docref_root", Some(""), ALL),
    setting("enable_dl", Some("1"), SYSTEM),
    setting("enable_post_data_reading", Some("1"), PER_DIRECTORY_OR_SYSTEM),
    setting("error_append_string", None, ALL),
    setting("error_log", None, ALL),
    setting("error_log_mode", Some("0644"), ALL),
    setting("error_prepend_string", None, ALL),
    setting("error_reporting", None, ALL),
    setting("expose_php", Some("1"), SYSTEM),
    setting("extension_dir", Some(""), SYSTEM),
    setting("fatal_error_backtraces", Some("1"), ALL),
    setting("fiber.stack_size", None, ALL),
    setting("file_uploads", Some("1"), SYSTEM),
    setting("from", None, ALL),
    setting("hard_timeout", Some("2"), SYSTEM),
    setting("highlight.comment", Some("#FF8000"), ALL),
    setting("highlight.default", Some("#0000BB"), ALL),
    setting("highlight.html", Some("#000000"), ALL),
    setting("highlight.keyword", Some("#007700"), ALL),
    setting("highlight.string", Some("#DD0000"), ALL),
    setting("html_errors", Some("0"), ALL),
    setting("iconv.input_encoding", Some(""), ALL),
    setting("iconv.internal_encoding", Some(""), ALL),
    setting("iconv.output_encoding", Some(""), ALL),
    setting("ignore_repeated_errors", Some("0"), ALL),
    setting("ignore_repeated_source", Some("0"), ALL),
    setting("ignore_user_abort", Some("0"), ALL),
    setting("implicit_flush", Some("1"), ALL),
    setting("include_path", Some(".:"), ALL),
    setting("input_encoding", None, ALL),
    setting("internal_encoding", None, ALL),
    setting("log_errors", Some("0"), ALL),
    setting("mail.add_x_header", Some("0"), PER_DIRECTORY_OR_SYSTEM),
    setting("mail.cr_lf_mode", Some("crlf"), PER_DIRECTORY_OR_SYSTEM),
    setting("mail.force_extra_parameters", None, PER_DIRECTORY_OR_SYSTEM),
    setting("mail.log", None, PER_DIRECTORY_OR_SYSTEM),
    setting("mail.mixed_lf_and_crlf", Some("0"), PER_DIRECTORY_OR_SYSTEM),
    setting("max_execution_time", Some("0"), ALL),
    setting("max_file_uploads", Some("20"), PER_DIRECTORY_OR_SYSTEM),
    setting("max_input_nesting_level", Some("64"), PER_DIRECTORY_OR_SYSTEM),
    setting("max_input_time", Some("-1"), PER_DIRECTORY_OR_SYSTEM),
    setting("max_input_vars", Some("1000"), PER_DIRECTORY_OR_SYSTEM),
    setting("max_memory_limit", Some("-1"), SYSTEM),
    setting("max_multipart_body_parts", Some("-1"), PER_DIRECTORY_OR_SYSTEM),
    setting("mbstring.detect_order", None, ALL),
    setting("mbstring.encoding_translation", Some("0"), PER_DIRECTORY_OR_SYSTEM),
    setting("mbstring.http_input", None, ALL),
    setting("mbstring.http_output", None, ALL),
    setting("mbstring.http_output_conv_mimetypes", Some("^(text/|application/xhtml\\+xml)"), ALL),
    setting("mbstring.internal_encoding", None, ALL),
    setting("mbstring.language", Some("neutral"), ALL),
    setting("mbstring.regex_retry_limit", Some("1000000"), ALL),
    setting("mbstring.regex_stack_limit", Some("100000"), ALL),
    setting("mbstring.strict_detection", Some("0"), ALL),
    setting("mbstring.substitute_character", None, ALL),
    setting("memory_limit", Some("128M"), ALL),
    setting("open_basedir", None, ALL),
    setting("output_buffering", Some("0"), PER_DIRECTORY_OR_SYSTEM),
    setting("output_encoding", None, ALL),
    setting("output_handler", None, PER_DIRECTORY_OR_SYSTEM),
    setting("pcre.backtrack_limit", Some("1000000"), ALL),
    setting("pcre.jit", Some("1"), ALL),
    setting("pcre.recursion_limit", Some("100000"), ALL),
    setting("post_max_size", Some("8M"), PER_DIRECTORY_OR_SYSTEM),
    setting("precision", Some("14"), ALL),
    setting("realpath_cache_size", Some("4096K"), SYSTEM),
    setting("realpath_cache_ttl", Some("120"), SYSTEM),
    setting("redis.session.lock_expire", Some("0"), ALL),
    setting("redis.session.lock_retries", Some("100"), ALL),
    setting("redis.session.lock_wait_time", Some("20000"), ALL),
    setting("redis.session.locking_enabled", Some("0"), ALL),
    setting("register_argc_argv", Some("0"), PER_DIRECTORY_OR_SYSTEM),
    setting("report_memleaks", Some("1"), ALL),
    setting("report_zend_debug", Some("0"), ALL),
    setting("request_order", None, PER_DIRECTORY_OR_SYSTEM),
    setting("sendmail_from", None, ALL),
    setting("sendmail_path", Some("/usr/sbin/sendmail -t -i"), SYSTEM),
    setting("serialize_precision", Some("-1"), ALL),
    setting("session.auto_start", Some("0"), PER_DIRECTORY),
    setting("session.cache_expire", Some("180"), ALL),
    setting("session.cache_limiter", Some("nocache"), ALL),
    setting("session.cookie_domain", Some(""), ALL),
    setting("session.cookie_httponly", Some("0"), ALL),
    setting("session.cookie_lifetime", Some("0"), ALL),
    setting("session.cookie_partitioned", Some("0"), ALL),
    setting("session.cookie_path", Some("/"), ALL),
    setting("session.cookie_samesite", Some(""), ALL),
    setting("session.cookie_secure", Some("0"), ALL),
    setting("session.gc_divisor", Some("100"), ALL),
    setting("session.gc_maxlifetime", Some("1440"), ALL),
    setting("session.gc_probability", Some("1"), ALL),
    setting("session.lazy_write", Some("1"), ALL),
    setting("session.name", Some("PHPSESSID"), ALL),
    setting("session.referer_check", Some(""), ALL),
    setting("session.save_handler", Some("files"), ALL),
    setting("session.save_path", Some(""), ALL),
    setting("session.serialize_handler", Some("php"), ALL),
    setting("session.sid_bits_per_character", Some("4"), ALL),
    setting("session.sid_length", Some("32"), ALL),
    setting("session.trans_sid_hosts", Some(""), ALL),
    setting("session.trans_sid_tags", Some("a=href,area=href,frame=src,form="), ALL),
    setting("session.upload_progress.cleanup", Some("1"), PER_DIRECTORY),
    setting("session.upload_progress.enabled", Some("1"), PER_DIRECTORY),
    setting("session.upload_progress.freq", Some("1%"), PER_DIRECTORY),
    setting("session.upload_progress.min_freq", Some("1"), PER_DIRECTORY),
    setting("session.upload_progress.name", Some("PHP_SESSION_UPLOAD_PROGRESS"), PER_DIRECTORY),
    setting("session.upload_progress.prefix", Some("upload_progress_"), PER_DIRECTORY),
    setting("session.use_cookies", Some("1"), ALL),
    setting("session.use_only_cookies", Some("1"), ALL),
    setting("session.use_strict_mode", Some("0"), ALL),
    setting("session.use_trans_sid", Some("0"), ALL),
    setting("short_open_tag", Some("1"), PER_DIRECTORY_OR_SYSTEM),
    setting("smtp_port", Some("25"), ALL),
    setting("sqlite3.defensive", Some("1"), ALL),
    setting("sqlite3.extension_dir", None, SYSTEM),
    setting("sys_temp_dir", None, SYSTEM),
    setting("syslog.facility", Some("LOG_USER"), SYSTEM),
    setting("syslog.filter", Some("no-ctrl"), ALL),
    setting("syslog.ident", Some("php"), SYSTEM),
    setting("unserialize_callback_func", None, ALL),
    setting("unserialize_max_depth", Some("4096"), ALL),
    setting("upload_max_filesize", Some("2M"), PER_DIRECTORY_OR_SYSTEM),
    setting("upload_tmp_dir", None, SYSTEM),
    setting("url_rewriter.hosts", Some(""), ALL),
    setting("url_rewriter.tags", Some("form="), ALL),
    setting("user_agent", None, ALL),
    setting("user_dir", None, SYSTEM),
    setting("user_ini.cache_ttl", Some("300"), SYSTEM),
    setting("user_ini.filename", Some(".user.ini"), SYSTEM),
    setting("variables_order", Some("EGPCS"), PER_DIRECTORY_OR_SYSTEM),
    setting("xmlrpc_error_number", Some("0"), ALL),
    setting("xmlrpc_errors", Some("0"), SYSTEM),
    setting("zend.assertions", Some("1"), ALL),
    setting("zend.detect_unicode", Some("1"), ALL),
    setting("zend.enable_gc", Some("1"), ALL),
    setting("zend.exception_ignore_args", Some("0"), ALL),
    setting("zend.exception_string_param_max_len", Some("15"), ALL),
    setting("zend.max_allowed_stack_size", Some("0"), SYSTEM),
    setting("zend.multibyte", Some("0"), PER_DIRECTORY),
    setting("zend.reserved_stack_size", Some("0"), SYSTEM),
    setting("zend.script_encoding", None, ALL),
    setting("zend.signal_check", Some("0"), SYSTEM),
    setting("zlib.output_compression", Some("0"), ALL),
    setting("zlib.output_compression_level", Some("-1"), ALL),
    setting("zlib.output_handler", Some(""), ALL),
];

#[cfg(test)]
mod tests {
    use super::SETTINGS;

    #[test]
    fn the_table_is_sorted_for_binary_search() {
        assert!(SETTINGS.is_sorted_by(|left, right| left.name < right.name));
    }
}
