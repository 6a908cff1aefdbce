<?php
// What -i, -m, --ini and the --r family print. The flag and its subject are the arguments.

function modules(): string
{
    $names = get_loaded_extensions();
    usort($names, strcasecmp(...));
    return "[PHP Modules]\n" . implode("\n", $names) . "\n\n[Zend Modules]\n\n";
}

function iniFiles(): string
{
    $quoted = static fn (string|false $path): string => $path ? "\"$path\"" : '(none)';
    return 'Configuration File (php.ini) Path: ' . $quoted(dirname(PHP_BINARY))
        . "\nLoaded Configuration File:         " . $quoted(php_ini_loaded_file())
        . "\nScan for additional .ini files in: " . $quoted(getenv('PHP_INI_SCAN_DIR'))
        . "\nAdditional .ini files parsed:      " . (php_ini_scanned_files() ?: '(none)') . "\n";
}

function showExtension(string $name): void
{
    if (!extension_loaded($name)) {
        echo "Extension '$name' not present.\n";
        exit(1);
    }
    new ReflectionExtension($name)->info();
}

[, $flag, $subject] = $argv + [2 => ''];
try {
    match ($flag) {
        '-i' => phpinfo(INFO_ALL & ~INFO_CREDITS),
        '-m' => print modules(),
        '--ini' => print iniFiles(),
        '--ri' => showExtension($subject),
        '--rf' => print (str_contains($subject, '::') ? ReflectionMethod::createFromMethodName($subject) : new ReflectionFunction($subject)) . "\n",
        '--rc' => print new ReflectionClass($subject) . "\n",
        '--re' => print new ReflectionExtension($subject) . "\n",
    };
} catch (ReflectionException $exception) {
    echo 'Exception: ', $exception->getMessage(), "\n";
    exit(1);
}
