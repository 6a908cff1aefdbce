--TEST--
A tree of files is made, walked and removed
--FILE--
<?php
unlink($root = tempnam(sys_get_temp_dir(), 'tree'));
mkdir("$root/a/b", recursive: true);
file_put_contents("$root/a/b/deep.tar.gz", "x\n\ny\n");
copy("$root/a/b/deep.tar.gz", "$root/top.txt");
symlink('a', "$root/link");
touch("$root/top.txt", 86400);
echo json_encode([scandir($root), array_map('basename', glob("$root/{*.txt,l*}", GLOB_BRACE)), filemtime("$root/top.txt")]), "\n";
echo json_encode([file("$root/top.txt", FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES), iterator_to_array(new SplFileObject("$root/top.txt"))]), "\n";
echo json_encode([@mkdir("$root/a"), error_get_last()['message'], filetype("$root/link"), is_dir("$root/link")]), "\n";

$seen = [];
$walk = new RecursiveIteratorIterator(new RecursiveDirectoryIterator($root, FilesystemIterator::SKIP_DOTS), RecursiveIteratorIterator::CHILD_FIRST);
foreach ($walk as $path => $info) {
    $seen[$walk->getSubPathname()] = [$info->getType(), $info->getExtension()];
    $info->getType() === 'dir' ? rmdir($path) : unlink($path);
}
ksort($seen);
echo json_encode([$seen, rmdir($root), file_exists($root)]), "\n";
foreach (['', '/', 'a.b/', '/x/.y', 'p//q.r.s'] as $path) echo json_encode([pathinfo($path), dirname($path, 2)]), "\n";
--EXPECT--
[[".","..","a","link","top.txt"],["top.txt","link"],86400]
[["x","y"],["x\n","\n","y\n",""]]
[false,"mkdir(): File exists","link",true]
[{"a":["dir",""],"a\/b":["dir",""],"a\/b\/deep.tar.gz":["file","gz"],"link":["link",""],"top.txt":["file","txt"]},true,false]
[{"basename":"","filename":""},""]
[{"dirname":"\/","basename":"","filename":""},"\/"]
[{"dirname":".","basename":"a.b","extension":"b","filename":"a"},"."]
[{"dirname":"\/x","basename":".y","extension":"y","filename":""},"\/"]
[{"dirname":"p","basename":"q.r.s","extension":"s","filename":"q.r"},"."]
