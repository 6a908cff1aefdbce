<?php
define('HTTP', get_cfg_var('test.http'));
define('HTTPS', get_cfg_var('test.https'));
define('CERTIFICATE', get_cfg_var('test.certificate'));

// Requests go straight to the test's servers, whatever proxy the environment names.
putenv('no_proxy=*');
putenv('NO_PROXY=*');

function request($path, $options = [], $server = HTTP) {
    $handle = curl_init($server . $path);
    curl_setopt_array($handle, [CURLOPT_RETURNTRANSFER => true] + $options);
    return $handle;
}

function show($handle) {
    $result = curl_exec($handle);
    if (is_string($result)) {
        $result = preg_replace(['/127.0.0.1:\d+/', '/-{20,}\w+/', '/\r/'], ['server', 'boundary', ''], $result);
    }
    echo is_string($result) ? $result : json_encode($result), ' [', curl_errno($handle), "]\n";
}

function attempt($action) {
    try {
        echo json_encode($action()), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

function finish($multi) {
    while (curl_multi_exec($multi, $running) === CURLM_OK && $running) curl_multi_select($multi);
}
