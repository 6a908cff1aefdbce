--TEST--
PHPUnit runs tests, one of them in a process of its own
--EXTENSIONS--
dom
xmlwriter
--FILE--
<?php
require __DIR__ . '/project.inc';
$test = '<?php class SumTest extends PHPUnit\Framework\TestCase {
    function testSum() { $this->assertSame(3, array_sum([1, 2])); }
    function testMock() { $mock = $this->createMock(Countable::class); $mock->method("count")->willReturn(2); $this->assertCount(2, $mock); }
    /** @runInSeparateProcess */
    function testApart() { $this->assertNotSame(0, getmypid()); }
}';
run_tool('phpunit', ['SumTest.php' => $test], ['--do-not-cache-result', '--log-junit', 'junit.xml', 'SumTest.php']);
--EXPECTF--
PHPUnit %A
OK (3 tests, 3 assertions)
exit 0
