<?php
// extension: Core

const PHP_VERSION = '8.5.9';
const PHP_MAJOR_VERSION = 8;
const PHP_MINOR_VERSION = 5;
const PHP_RELEASE_VERSION = 9;
const PHP_EXTRA_VERSION = '';
const PHP_VERSION_ID = 80509;
const PHP_ZTS = false;
const PHP_DEBUG = false;
const ZEND_THREAD_SAFE = false;
const ZEND_DEBUG_BUILD = false;
const PHP_OS = 'Linux';
const PHP_OS_FAMILY = 'Linux';
const PHP_SAPI = UNKNOWN;
const PHP_SHLIB_SUFFIX = 'so';
const PHP_EOL = "\n";
const PHP_MAXPATHLEN = 4096;
const PHP_FD_SETSIZE = 1024;
const PHP_INT_MAX = 9223372036854775807;
const PHP_INT_MIN = -9223372036854775807 - 1;
const PHP_INT_SIZE = 8;
const PHP_FLOAT_DIG = 15;
const PHP_FLOAT_EPSILON = 2.220446049250313E-16;
const PHP_FLOAT_MAX = 1.7976931348623157E+308;
const PHP_FLOAT_MIN = 2.2250738585072014E-308;
const DEFAULT_INCLUDE_PATH = '.:';
const UPLOAD_ERR_OK = 0;
const UPLOAD_ERR_INI_SIZE = 1;
const UPLOAD_ERR_FORM_SIZE = 2;
const UPLOAD_ERR_PARTIAL = 3;
const UPLOAD_ERR_NO_FILE = 4;
const UPLOAD_ERR_NO_TMP_DIR = 6;
const UPLOAD_ERR_CANT_WRITE = 7;
const UPLOAD_ERR_EXTENSION = 8;
const PHP_BINARY = UNKNOWN;
const PHP_BINDIR = UNKNOWN;
const PHP_PREFIX = UNKNOWN;
const PHP_SBINDIR = UNKNOWN;
const PHP_LIBDIR = UNKNOWN;
const PHP_EXTENSION_DIR = UNKNOWN;
const PHP_DATADIR = UNKNOWN;
const PHP_MANDIR = UNKNOWN;
const PHP_SYSCONFDIR = UNKNOWN;
const PHP_LOCALSTATEDIR = UNKNOWN;
const PHP_CONFIG_FILE_PATH = '';
const PHP_CONFIG_FILE_SCAN_DIR = '';
const PEAR_INSTALL_DIR = '';
const PEAR_EXTENSION_DIR = '';
const HOWDAH_VERSION = UNKNOWN;

#[Native, Frameless] function extension_loaded(string $extension): bool {}
#[Native] function get_loaded_extensions(bool $zend_extensions = false): array {}
#[Native] function get_extension_funcs(string $extension): array|false {}

/** The engine's version runs four major versions behind the language's. */
function zend_version(): string
{
    return (PHP_MAJOR_VERSION - 4) . '.' . PHP_MINOR_VERSION . '.' . PHP_RELEASE_VERSION;
}

// extension: standard
#[Native] function dl(string $extension_filename): bool {}

function phpversion(?string $extension = null): string|false
{
    return $extension === null || extension_loaded($extension) ? PHP_VERSION : false;
}

function php_sapi_name(): string|false
{
    return PHP_SAPI;
}
