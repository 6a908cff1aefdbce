--TEST--
open_basedir confines each kind of access, and can only be narrowed
--FILE--
<?php
$root = sys_get_temp_dir() . '/confined' . getmypid();
mkdir("$root/in", recursive: true);
mkdir("$root/inner");
file_put_contents("$root/inner/secret.php", 'secret');
symlink("$root/inner/secret.php", "$root/in/link");
symlink("$root/inner/new", "$root/in/dangling");
ini_set('open_basedir', "$root/in");
foreach (["$root/inner/secret.php", "$root/in/../inner/secret.php", "$root/in/link", "$root/in/dangling"] as $path) {
    echo json_encode(@[file_get_contents($path), include $path, file_exists($path), file_put_contents($path, ''), realpath($path),
        gzopen($path, 'r'), fopen("php://filter/string.rot13/resource=$path", 'r'), copy($path, "$root/in/copy"), parse_ini_file($path)]), "\n";
}
echo json_encode(@[scandir($root), chdir($root), mkdir("$root/made"), symlink('../inner', "$root/in/up"), ini_set('open_basedir', $root),
    ini_set('open_basedir', ''), ini_set('error_log', "$root/log"), file_put_contents("$root/in/fine", 'ok')]), "\n";
ini_restore('open_basedir');
var_dump(@is_dir($root));
exec('rm -r ' . escapeshellarg($root));
--EXPECT--
[false,false,false,false,false,false,false,false,false]
[false,false,false,false,false,false,false,false,false]
[false,false,false,false,false,false,false,false,false]
[false,false,false,false,false,false,false,false,false]
[false,false,false,false,false,false,false,2]
bool(false)
