--TEST--
filter_var accepts and refuses
--FILE--
<?php
$cases = [
    FILTER_VALIDATE_INT => [' 42 ', '042', '-0', '9223372036854775808'],
    FILTER_VALIDATE_FLOAT => ['1.5e3', '1,000', '.5', '1e999'],
    FILTER_VALIDATE_BOOL => ['Yes', 'off', 'maybe'],
    FILTER_VALIDATE_EMAIL => ['a.b@example.org', 'a..b@example.org', 'a@example', '"a@b"@example.org'],
    FILTER_VALIDATE_URL => ['https://example.org/?q', 'http://-a.org', 'mailto:a@example.org', 'example.org'],
    FILTER_VALIDATE_IP => ['192.0.2.1', '192.0.2.01', '2001:db8::1', '1::2::3'],
    FILTER_SANITIZE_SPECIAL_CHARS => ["<a href='x'>"],
];
foreach ($cases as $filter => $texts) {
    echo json_encode(filter_var($texts, $filter, FILTER_REQUIRE_ARRAY | FILTER_NULL_ON_FAILURE)), "\n";
}
--EXPECT--
[42,null,0,null]
[1500,null,0.5,null]
[true,false,null]
["a.b@example.org",null,null,"\"a@b\"@example.org"]
["https:\/\/example.org\/?q",null,"mailto:a@example.org",null]
["192.0.2.1",null,"2001:db8::1",null]
["&#60;a href=&#39;x&#39;&#62;"]
