--TEST--
Pdo\Mysql, and the placeholders of MySQL's dialect
--EXTENSIONS--
pdo_mysql
--SKIPIF--
<?php require __DIR__ . '/../skip.inc';
--FILE--
<?php
require __DIR__ . '/../servers.inc';
$pdo = PDO::connect('mysql:host=127.0.0.1;port=' . MYSQL_PORT, 'test', 'secret', [Pdo\Mysql::ATTR_INIT_COMMAND => 'SET @a = 1']);
show($pdo::class, $pdo->query('SELECT @a, 1 / 0')->fetch(PDO::FETCH_NUM), $pdo->getWarningCount());
$select = $pdo->prepare("SELECT 1 AS `?`, ? # ?\n, 3--? -- ?");
show($select->execute(['a', 2]), $select->fetch(PDO::FETCH_NUM), $pdo->quote('a', PDO::PARAM_LOB));
--EXPECT--
"Pdo\\Mysql" [1,null] 1
true [1,"a",5.0] "_binary'a'"
