--TEST--
realpath remembers a path until the script changes or clears something
--FILE--
<?php
$root = realpath(sys_get_temp_dir()) . '/realpath-' . getmypid();
array_map(mkdir(...), [$root, "$root/one", "$root/two"]);
$show = fn() => print(basename(realpath("$root/link") ?: 'nothing') . "\n");
$point = fn($target) => exec('ln -sfn ' . escapeshellarg("$root/$target") . ' ' . escapeshellarg("$root/link"));

$show();
$point('one');
$show();
var_dump(realpath_cache_size() > 0, realpath_cache_get()["$root/link"]['is_dir']);
$point('two');
clearstatcache();
$show();
clearstatcache(true, "$root/link");
$show();
$point('one');
clearstatcache(true);
$show();
rename("$root/link", "$root/moved");
$show();
rename("$root/moved", "$root/link");
$show();
rmdir("$root/one");
$show();
unlink("$root/link");
array_map(rmdir(...), ["$root/two", $root]);
--EXPECTF--
nothing
one
bool(true)
bool(true)
one
two
one
nothing
one
nothing
