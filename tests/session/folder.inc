<?php
require __DIR__ . '/../openssl/report.inc';

// A session cannot start once there has been output.
ob_start();
unlink($folder = tempnam(sys_get_temp_dir(), 'sessions'));
mkdir($folder);
session_save_path($folder);
ini_set('session.gc_probability', 0);
register_shutdown_function(fn ($owner) => getmypid() === $owner && exec('rm -r ' . escapeshellarg($folder)), getmypid());
