--TEST--
A script's handler wraps the built-in one, and is not called again after it throws
--FILE--
<?php
require __DIR__ . '/folder.inc';
class Logging extends SessionHandler implements SessionUpdateTimestampHandlerInterface
{
    function read(string $id): string|false { echo "read $id\n"; return $id === 'bad' ? throw new Exception('unreadable') : strrev(parent::read($id)); }
    function write(string $id, string $data): bool { echo "write $data\n"; return parent::write($id, strrev($data)); }
    function close(): bool { echo "close\n"; return parent::close(); }
    function create_sid(): string { return 'made'; }
    function validateId(string $id): bool { return false; }
    function updateTimestamp(string $id, string $data): bool { echo "touch\n"; return true; }
}
session_set_save_handler(new Logging());
session_start();
$_SESSION['a'] = 1;
session_write_close();
echo file_get_contents("$folder/sess_made"), "\n";
session_start();
attempt(fn () => [session_module_name(), $_SESSION, session_commit()]);
session_id('bad');
attempt(fn () => session_start());
attempt(fn () => [session_status(), session_id()]);
--EXPECT--
read made
write a|i:1;
close
;1:i|a
read made
touch
close
["user",{"a":1},true]
read bad
Exception: unreadable
[1,""]
