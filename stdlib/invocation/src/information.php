<?php

const INFO_GENERAL = 1;
const INFO_CREDITS = 2;
const INFO_CONFIGURATION = 4;
const INFO_MODULES = 8;
const INFO_ENVIRONMENT = 16;
const INFO_VARIABLES = 32;
const INFO_LICENSE = 64;
const INFO_ALL = 4294967295;
const CREDITS_GROUP = 1;
const CREDITS_GENERAL = 2;
const CREDITS_SAPI = 4;
const CREDITS_MODULES = 8;
const CREDITS_DOCS = 16;
const CREDITS_FULLPAGE = 32;
const CREDITS_QA = 64;
const CREDITS_ALL = 4294967295;

function phpinfo(int $flags = INFO_ALL): true
{
    $rule = "\n\n " . str_repeat('_', 71) . "\n\n";
    $row = static fn (?string ...$cells): string => implode(' => ', $cells) . "\n";
    $text = "phpinfo()\n";
    if ($flags & INFO_GENERAL) {
        $text .= $row('PHP Version', PHP_VERSION) . "\n"
            . $row('System', php_uname())
            . $row('Howdah Version', HOWDAH_VERSION)
            . $row('Server API', PHP_SAPI === 'cli' ? 'Command Line Interface' : PHP_SAPI)
            . $row('Loaded Configuration File', php_ini_loaded_file() ?: '(none)')
            . $row('Additional .ini files parsed', php_ini_scanned_files() ?: '(none)')
            . $row('Debug Build', 'no')
            . $row('Thread Safety', 'disabled')
            . $row('IPv6 Support', 'enabled')
            . $row('Registered PHP Streams', implode(', ', stream_get_wrappers()))
            . $row('Registered Stream Socket Transports', implode(', ', stream_get_transports()))
            . $row('Registered Stream Filters', implode(', ', stream_get_filters()));
    }
    if ($flags & INFO_CONFIGURATION) {
        $text .= "$rule\nConfiguration\n\n" . $row('Directive', 'Local Value', 'Master Value');
        foreach (ini_get_all() as $name => ['local_value' => $local, 'global_value' => $master]) {
            $text .= $row("$name", "$local" === '' ? 'no value' : $local, "$master" === '' ? 'no value' : $master);
        }
    }
    if ($flags & INFO_MODULES) {
        $extensions = get_loaded_extensions();
        natcasesort($extensions);
        foreach ($extensions as $name) {
            $text .= "\n$name\n\n" . $row("$name support", 'enabled');
        }
    }
    if ($flags & INFO_ENVIRONMENT) {
        $text .= "\nEnvironment\n\n" . $row('Variable', 'Value');
        foreach (getenv() as $name => $value) {
            $text .= $row("$name", $value);
        }
    }
    if ($flags & INFO_VARIABLES) {
        $text .= "\nPHP Variables\n\n" . $row('Variable', 'Value');
        foreach (['_GET' => $_GET, '_POST' => $_POST, '_COOKIE' => $_COOKIE, '_SERVER' => $_SERVER, '_ENV' => $_ENV] as $name => $all) {
            foreach ($all as $key => $value) {
                $text .= $row("\$$name" . "['$key']", (string) print_r($value, true));
            }
        }
    }
    if ($flags & INFO_LICENSE) {
        $text .= "\nLicense\nHowdah is free software, under the MIT license or the Apache License 2.0.\n";
    }
    echo PHP_SAPI === 'cli' ? $text : '<pre>' . htmlspecialchars($text) . '</pre>';
    return true;
}

function phpcredits(int $flags = CREDITS_ALL): true
{
    $upstream = 'See https://www.php.net/credits.php';
    $contributors = "Contribution => Authors\nHowdah => The Howdah contributors";
    $sections = [
        [CREDITS_GROUP, 'PHP Group', $upstream],
        [CREDITS_GENERAL, 'Language Design & Concept', $upstream],
        [CREDITS_GENERAL, 'PHP Authors', $upstream],
        [CREDITS_SAPI, 'SAPI Modules', $contributors],
        [CREDITS_MODULES, 'Module Authors', $contributors],
        [CREDITS_DOCS, 'PHP Documentation', $upstream],
        [CREDITS_QA, 'PHP Quality Assurance Team', $upstream],
        [128, 'Websites and Infrastructure', $upstream],
    ];
    $text = "PHP Credits\n";
    foreach ($sections as [$flag, $title, $body]) {
        $text .= $flags & $flag ? "\n$title\n$body\n" : '';
    }
    echo PHP_SAPI === 'cli' ? $text : '<pre>' . htmlspecialchars($text) . '</pre>';
    return true;
}
