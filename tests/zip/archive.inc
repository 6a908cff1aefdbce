<?php
require __DIR__ . '/../openssl/report.inc';

// Each case works in an empty folder of its own.
unlink($folder = tempnam(sys_get_temp_dir(), 'zip'));
mkdir($folder);
chdir($folder);
register_shutdown_function($remove = function ($path) use (&$remove) {
    if (!is_dir($path)) return unlink($path);
    foreach (array_diff(scandir($path), ['.', '..']) as $name) $remove("$path/$name");
    rmdir($path);
}, $folder);

function archive($entries) {
    $zip = new ZipArchive();
    $zip->open('test.zip', ZipArchive::CREATE | ZipArchive::OVERWRITE);
    foreach ($entries as $name => $content) $zip->addFromString($name, $content);
    return reopen($zip);
}

function reopen($zip) {
    $zip->close();
    $zip->open('test.zip');
    return $zip;
}

function contents($zip) {
    for ($index = 0; $index < count($zip); $index++) $contents[$zip->getNameIndex($index)] = $zip->getFromIndex($index);
    return $contents;
}
