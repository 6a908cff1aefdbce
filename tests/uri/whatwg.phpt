--TEST--
Uri\WhatWg\Url: parsing, validation errors and changes
--FILE--
<?php
use Uri\WhatWg\Url;

function errors($errors) {
    return implode(array_map(fn($error) => " {$error->type->name}" . ($error->failure ? '!' : '') . "<$error->context>", $errors));
}
function parsed($text, $base = null) {
    return show(new Url($text, $base === null ? null : new Url($base), $errors)) . errors($errors);
}
function show($url) {
    return is_string($url) ? $url : json_encode($url instanceof Url ? [$url->toAsciiString(), $url->getUnicodeHost(), $url->getUsername(), $url->getPort(), $url->getQuery()] : $url, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE);
}
$url = new Url('https://us:pw@Ex.com:8080/a/b?q#f');
var_dump(unserialize(serialize($url)));
foreach ([
    fn() => unserialize('O:14:"Uri\WhatWg\Url":2:{i:0;a:1:{s:3:"uri";s:1:" ";}i:1;a:0:{}}'),
    fn() => unserialize('O:14:"Uri\WhatWg\Url":2:{i:0;a:1:{s:3:"uri";s:2:"a:";}i:1;a:1:{s:1:"a";i:1;}}'),
    fn() => $url->__construct("a:"),
    fn() => $url->__unserialize($url->__serialize()),
    fn() => new \Uri\WhatWg\InvalidUrlException("a",[1])->errors,
    fn() => parsed(""),
    fn() => parsed("foo"),
    fn() => parsed("https://u:p@例え.テスト:443/%zz/\\é?a b'é#`é"),
    fn() => parsed("https:example.com"),
    fn() => parsed("https:///example.com"),
    fn() => parsed("https:\\\\example.com\\a"),
    fn() => parsed("https://"),
    fn() => parsed("https://a@"),
    fn() => parsed("https://a@b@c/"),
    fn() => parsed("x://:1"),
    fn() => parsed("https://a:99999/x"),
    fn() => parsed("https://a:9x/x"),
    fn() => parsed("https://a b/x"),
    fn() => parsed("x://a b/x"),
    fn() => parsed("https://xn--a/x"),
    fn() => parsed("https://%00/x"),
    fn() => parsed("https://1.2.3.4.5/x"),
    fn() => parsed("https://a.1/x"),
    fn() => parsed("https://1.256.3.4/x"),
    fn() => parsed("https://1.2.3.256/x"),
    fn() => parsed("https://[::1/x"),
    fn() => parsed("https://[:1]/x"),
    fn() => parsed("https://[1::2::3]/x"),
    fn() => parsed("https://[1:2:3:4:5:6:7:8:9]/x"),
    fn() => parsed("https://[1:2]/x"),
    fn() => parsed("https://[1:2g::]/x"),
    fn() => parsed("https://[::1.2.3]/x"),
    fn() => parsed("https://[::1.2.3.400]/x"),
    fn() => parsed("https://[::1.2.03.4]/x"),
    fn() => parsed("https://[1:2:3:4:5:6:7:1.2.3.4]/x"),
    fn() => parsed("https://[::FFFF:1.2.3.4]/x"),
    fn() => parsed("file:c|/a/../.."),
    fn() => parsed("file://c:/a"),
    fn() => parsed("file://localhost/a?#"),
    fn() => parsed("c|/x","file:///d:/y"),
    fn() => parsed("x","a:b"),
    fn() => parsed("#x","a:b"),
    fn() => parsed("https:x","https://h/a/b"),
    fn() => parsed("mailto:a b é ?x y"),
    fn() => parsed("https://:@h"),
    fn() => parsed("https://u@h?^|{}`#^|{}"),
    fn() => parsed("x://"),
    fn() => (function(){$e=1;return [Url::parse("x",null,$e),errors($e)];})(),
    fn() => $url->withScheme("x"),
    fn() => $url->withScheme(""),
    fn() => $url->withScheme("a b"),
    fn() => $url->withScheme("HTTP://x"),
    fn() => $url->withUsername("é:@"),
    fn() => $url->withUsername(null),
    fn() => $url->withPassword(""),
    fn() => new Url("file:///a")->withUsername("a"),
    fn() => $url->withHost(null),
    fn() => $url->withHost("a:1"),
    fn() => $url->withHost("a/b"),
    fn() => $url->withHost("a b"),
    fn() => $url->withHost("é"),
    fn() => new Url("x://h/a")->withHost(null),
    fn() => new Url("x:a")->withHost("h"),
    fn() => new Url("x:/a")->withHost("h"),
    fn() => $url->withPort(443),
    fn() => $url->withPort(-1),
    fn() => $url->withPort(70000),
    fn() => $url->withPort(null),
    fn() => $url->withPath(""),
    fn() => $url->withPath("a?b#c/../d e"),
    fn() => new Url("x:a")->withPath("h"),
    fn() => $url->withQuery(""),
    fn() => $url->withQuery("?"),
    fn() => $url->withQuery("??a#b"),
    fn() => $url->withQuery(null),
    fn() => $url->withFragment(""),
    fn() => $url->withFragment("##a"),
    fn() => $url->resolve("//"),
    fn() => [$url->equals($url->withFragment("x")),$url->equals($url->withFragment("x"),\Uri\UriComparisonMode::IncludeFragment)],
] as $case) {
    try {
        echo show($case()), "\n";
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), errors($e->errors ?? []), "\n";
    }
}
--EXPECT--
object(Uri\WhatWg\Url)#2 (8) {
  ["scheme"]=>
  string(5) "https"
  ["username"]=>
  string(2) "us"
  ["password"]=>
  string(2) "pw"
  ["host"]=>
  string(6) "ex.com"
  ["port"]=>
  int(8080)
  ["path"]=>
  string(4) "/a/b"
  ["query"]=>
  string(1) "q"
  ["fragment"]=>
  string(1) "f"
}
Exception: Invalid serialization data for Uri\WhatWg\Url object
Exception: Invalid serialization data for Uri\WhatWg\Url object
Error: Cannot modify readonly object of class Uri\WhatWg\Url
Exception: Invalid serialization data for Uri\WhatWg\Url object
ValueError: Uri\WhatWg\InvalidUrlException::__construct(): Argument #2 ($errors) must be a list of Uri\WhatWg\UrlValidationError
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (MissingSchemeNonRelativeUrl) MissingSchemeNonRelativeUrl!<>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (MissingSchemeNonRelativeUrl) MissingSchemeNonRelativeUrl!<foo>
["https://u:p@xn--r8jz45g.xn--zckzah/%zz//%C3%A9?a%20b%27%C3%A9#%60%C3%A9","例え.テスト","u",null,"a%20b%27%C3%A9"] InvalidUrlUnit<`é> InvalidUrlUnit< b'é#`é> InvalidReverseSoldius<\é?a b'é#`é> InvalidUrlUnit<%zz/\é?a b'é#`é> InvalidCredentials<@例え.テスト:443/%zz/\é?a b'é#`é>
["https://example.com/","example.com",null,null,null] SpecialSchemeMissingFollowingSolidus<example.com>
["https://example.com/","example.com",null,null,null] SpecialSchemeMissingFollowingSolidus</example.com>
["https://example.com/a","example.com",null,null,null] InvalidReverseSoldius<\a> SpecialSchemeMissingFollowingSolidus<\example.com\a> SpecialSchemeMissingFollowingSolidus<\\example.com\a> SpecialSchemeMissingFollowingSolidus<\\example.com\a>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (HostMissing) HostMissing!<>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (HostMissing) HostMissing!<> InvalidCredentials<@>
["https://a%40b@c/","c","a%40b",null,null] InvalidCredentials<@c/> InvalidCredentials<@b@c/>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (HostMissing) HostMissing!<:1>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (PortOutOfRange) PortOutOfRange!</x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (PortInvalid) PortInvalid!<x/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (DomainInvalidCodePoint) DomainInvalidCodePoint!< b>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (HostInvalidCodePoint) HostInvalidCodePoint!< b/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (DomainInvalidCodePoint) DomainInvalidCodePoint!<>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4TooManyParts) Ipv4TooManyParts!<5>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4NonNumericPart) Ipv4NonNumericPart!<a.1>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4OutOfRangePart) Ipv4OutOfRangePart!<256.3.4>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4OutOfRangePart) Ipv4OutOfRangePart!<256>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6Unclosed) Ipv6Unclosed!<1/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6InvalidCompression) Ipv6InvalidCompression!<1]/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6MultipleCompression) Ipv6MultipleCompression!<:3]/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6TooManyPieces) Ipv6TooManyPieces!<9]/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6TooFewPieces) Ipv6TooFewPieces!<]/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6InvalidCodePoint) Ipv6InvalidCodePoint!<g::]/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4InIpv6TooFewParts) Ipv4InIpv6TooFewParts!<]/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4InIpv6OutOfRangePart) Ipv4InIpv6OutOfRangePart!<0]/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4InIpv6InvalidCodePoint) Ipv4InIpv6InvalidCodePoint!<3.4]/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4InIpv6TooManyPieces) Ipv4InIpv6TooManyPieces!<1.2.3.4]/x>
["https://[::ffff:102:304]/x","[::ffff:102:304]",null,null,null]
["file:///c:/","",null,null,null] InvalidUrlUnit<|/a/../..> SpecialSchemeMissingFollowingSolidus<c|/a/../..>
["file:///c:/a","",null,null,null] FileInvalidWindowsDriveLetterHost<c:/a>
["file:///a?#","",null,null,""]
["file:///c:/x","",null,null,null] InvalidUrlUnit<|/x> FileInvalidWindowsDriveLetter<c|/x>
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (MissingSchemeNonRelativeUrl) MissingSchemeNonRelativeUrl!<x>
["a:b#x",null,null,null,null]
["https://h/a/x","h",null,null,null] SpecialSchemeMissingFollowingSolidus<x>
["mailto:a b %C3%A9 ?x%20y",null,null,null,"x%20y"] InvalidUrlUnit< y> InvalidUrlUnit< ?x y> InvalidUrlUnit< é ?x y> InvalidUrlUnit< b é ?x y>
["https://h/","h",null,null,null] InvalidCredentials<@h>
["https://u@h/?^|{}`#^|{}","h","u",null,"^|{}`"] InvalidUrlUnit<}> InvalidUrlUnit<{}> InvalidUrlUnit<|{}> InvalidUrlUnit<^|{}> InvalidUrlUnit<`#^|{}> InvalidUrlUnit<}`#^|{}> InvalidUrlUnit<{}`#^|{}> InvalidUrlUnit<|{}`#^|{}> InvalidUrlUnit<^|{}`#^|{}> InvalidCredentials<@h?^|{}`#^|{}>
["x://","",null,null,null]
[null," MissingSchemeNonRelativeUrl!<x>"]
["https://us:pw@ex.com:8080/a/b?q#f","ex.com","us",8080,"q"]
Uri\WhatWg\InvalidUrlException: The specified scheme is malformed
Uri\WhatWg\InvalidUrlException: The specified scheme is malformed
["http://us:pw@ex.com:8080/a/b?q#f","ex.com","us",8080,"q"]
["https://%C3%A9%3A%40:pw@ex.com:8080/a/b?q#f","ex.com","%C3%A9%3A%40",8080,"q"]
["https://:pw@ex.com:8080/a/b?q#f","ex.com","",8080,"q"]
["https://us@ex.com:8080/a/b?q#f","ex.com","us",8080,"q"]
["file:///a","",null,null,null]
Uri\WhatWg\InvalidUrlException: The specified host is malformed (HostMissing) HostMissing!<>
Uri\WhatWg\InvalidUrlException: The specified host is malformed
["https://us:pw@a:8080/a/b?q#f","a","us",8080,"q"]
Uri\WhatWg\InvalidUrlException: The specified host is malformed (DomainInvalidCodePoint) DomainInvalidCodePoint!< b>
["https://us:pw@xn--9ca:8080/a/b?q#f","é","us",8080,"q"]
["x:///a","",null,null,null]
["x:a",null,null,null,null]
["x://h/a","h",null,null,null]
["https://us:pw@ex.com/a/b?q#f","ex.com","us",null,"q"]
Uri\WhatWg\InvalidUrlException: The specified port is malformed
Uri\WhatWg\InvalidUrlException: The specified port is malformed (PortOutOfRange) PortOutOfRange!<>
["https://us:pw@ex.com/a/b?q#f","ex.com","us",null,"q"]
["https://us:pw@ex.com:8080/?q#f","ex.com","us",8080,"q"]
["https://us:pw@ex.com:8080/d%20e?q#f","ex.com","us",8080,"q"]
["x:a",null,null,null,null]
["https://us:pw@ex.com:8080/a/b#f","ex.com","us",8080,null]
["https://us:pw@ex.com:8080/a/b?#f","ex.com","us",8080,""]
["https://us:pw@ex.com:8080/a/b??a%23b#f","ex.com","us",8080,"?a%23b"]
["https://us:pw@ex.com:8080/a/b#f","ex.com","us",8080,null]
["https://us:pw@ex.com:8080/a/b?q","ex.com","us",8080,"q"]
["https://us:pw@ex.com:8080/a/b?q##a","ex.com","us",8080,"q"]
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (HostMissing) HostMissing!<>
[true,false]
