<?php

/** Runs one of Debian's PHP tools in a new folder that holds these files, once for each list of arguments. */
function run_tool(string $tool, array $files, array ...$runs): void
{
    $folder = sys_get_temp_dir() . '/' . uniqid($tool);
    // The packaged versions predate PHP 8.5.
    $files['php.ini'] = "include_path = .:/usr/share/php\nerror_reporting = E_ALL & ~E_DEPRECATED\nregister_argc_argv = 1\n";
    foreach ($files as $name => $text) {
        @mkdir(dirname("$folder/$name"), recursive: true);
        file_put_contents("$folder/$name", $text);
    }
    $environment = ['PHPRC' => $folder, 'HOME' => $folder, 'COMPOSER_DISABLE_NETWORK' => 1, 'COMPOSER_ALLOW_SUPERUSER' => 1];
    foreach ($runs as $arguments) {
        $command = [PHP_BINARY, "/usr/bin/$tool", ...$arguments];
        $process = proc_open($command, [['null'], ['pipe', 'w'], ['redirect', 1]], $pipes, $folder, $environment + getenv());
        echo stream_get_contents($pipes[1]), 'exit ', proc_close($process), "\n";
    }
    exec('rm -r ' . escapeshellarg($folder));
}
