--TEST--
Processes that share a session take turns
--FILE--
<?php
require __DIR__ . '/folder.inc';
for ($child = 0; $child < 3; $child++) {
    if (pcntl_fork() === 0) {
        for ($step = 0; $step < 20; $step++) {
            session_id('shared');
            session_start();
            $count = $_SESSION['count'] ?? 0;
            usleep(200);
            $_SESSION['count'] = $count + 1;
            session_write_close();
        }
        exit;
    }
}
while (pcntl_wait($status) > 0);
echo file_get_contents("$folder/sess_shared");
--EXPECT--
count|i:60;
