--TEST--
Uri\Rfc3986\Uri: parsing, normalization, resolution and changes
--FILE--
<?php
use Uri\Rfc3986\Uri;

function uri($text, $base = null) {
    return new Uri($text, $base === null ? null : new Uri($base));
}
function show($uri) {
    return json_encode($uri instanceof Uri ? [$uri->toRawString(), $uri->toString(), $uri->getUsername(), $uri->getPassword(), $uri->getHost(), $uri->getPort(), $uri->getPath()] : $uri, JSON_UNESCAPED_SLASHES);
}
$uri = uri('https://us:pw@Ex.com:8080/a/b?q#f');
var_dump(unserialize(serialize($uri)));
foreach ([
    fn() => uri(""),
    fn() => uri("HTTP://%41b%3a:P%7e@EX%41%c3.com:080/a/./%7e/../%2e%2E/%2f?%61%2f#%61%2f"),
    fn() => uri("//[2001:DB8::1]:/"),
    fn() => uri("//[vF.aB]"),
    fn() => uri("//@"),
    fn() => uri("//a:@b"),
    fn() => uri("//:p@b"),
    fn() => uri("a/../../b/."),
    fn() => uri("./a:b"),
    fn() => uri("../a/.."),
    fn() => uri("a/.."),
    fn() => uri("x:a/../b/../.."),
    fn() => uri("x:/.//a"),
    fn() => uri("x://h//a/.."),
    fn() => uri("x://h:99999999999"),
    fn() => uri("x://h:99999999999999999999"),
    fn() => uri("x:?#"),
    fn() => uri("é"),
    fn() => uri("../x?y","http://h/a/b/c#f"),
    fn() => uri("x","/rel"),
    fn() => uri("http:x/../y","http://h/a/"),
    fn() => uri("","http://h/a/../b?q#f"),
    fn() => uri("x","http://h"),
    fn() => uri("..//x","a:/b/c"),
    fn() => uri("../x","a:b/c"),
    fn() => Uri::parse("x",new Uri("/rel")),
    fn() => $uri->withScheme(null),
    fn() => $uri->withScheme(""),
    fn() => $uri->withScheme("H%41"),
    fn() => $uri->withUserInfo(null),
    fn() => $uri->withUserInfo("a/b"),
    fn() => $uri->withHost(null),
    fn() => uri("x://h/a")->withHost(null),
    fn() => uri("x://h//a")->withHost(null),
    fn() => uri("x://h")->withHost(null),
    fn() => $uri->withHost(""),
    fn() => $uri->withHost("[::1]"),
    fn() => $uri->withHost("::1"),
    fn() => uri("a/b")->withHost("h"),
    fn() => uri("x:")->withHost("h"),
    fn() => uri("/a")->withUserInfo("h"),
    fn() => uri("/a")->withUserInfo(null),
    fn() => uri("/a")->withPort(1),
    fn() => $uri->withPort(-1),
    fn() => $uri->withPort(null),
    fn() => $uri->withPath(""),
    fn() => $uri->withPath("a"),
    fn() => $uri->withPath("/a b"),
    fn() => uri("x:a")->withPath("//b"),
    fn() => uri("a")->withPath("b:c"),
    fn() => uri("x:b:c")->withScheme(null),
    fn() => $uri->withQuery(""),
    fn() => $uri->withQuery("?a"),
    fn() => $uri->withQuery("#"),
    fn() => $uri->withFragment("#"),
    fn() => $uri->withFragment(null),
    fn() => $uri->resolve(" "),
    fn() => [$uri->equals($uri->withFragment("x")),$uri->equals($uri->withFragment("x"),\Uri\UriComparisonMode::IncludeFragment),$uri==clone $uri,$uri==$uri,$uri<clone $uri,(array)$uri],
    fn() => unserialize('O:15:"Uri\Rfc3986\Uri":2:{i:0;a:1:{s:3:"uri";s:1:" ";}i:1;a:0:{}}'),
    fn() => $uri->__construct("a"),
] as $case) {
    try {
        echo show($case()), "\n";
    } catch (Throwable $e) {
        echo $e::class, ': ', $e->getMessage(), "\n";
    }
}
--EXPECT--
object(Uri\Rfc3986\Uri)#2 (8) {
  ["scheme"]=>
  string(5) "https"
  ["username"]=>
  string(2) "us"
  ["password"]=>
  string(2) "pw"
  ["host"]=>
  string(6) "Ex.com"
  ["port"]=>
  int(8080)
  ["path"]=>
  string(4) "/a/b"
  ["query"]=>
  string(1) "q"
  ["fragment"]=>
  string(1) "f"
}
["","",null,null,null,null,""]
["HTTP://%41b%3a:P%7e@EX%41%c3.com:080/a/./%7e/../%2e%2E/%2f?%61%2f#%61%2f","http://Ab%3A:P~@exa%C3.com:80/%2F?a%2F#a%2F","Ab%3A","P~","exa%C3.com",80,"/%2F"]
["//[2001:0db8:0000:0000:0000:0000:0000:0001]:/","//[2001:0db8:0000:0000:0000:0000:0000:0001]:/",null,null,"[2001:db8::1]",null,"/"]
["//[vF.aB]","//[vf.ab]",null,null,"[vf.ab]",null,""]
["//@","//@","","","",null,""]
["//a:@b","//a:@b","a","","b",null,""]
["//:p@b","//:p@b","","p","b",null,""]
["a/../../b/.","../b/",null,null,null,null,"../b/"]
["./a:b","./a:b",null,null,null,null,"./a:b"]
["../a/..","../",null,null,null,null,"../"]
["a/..","",null,null,null,null,""]
["x:a/../b/../..","x:",null,null,null,null,""]
["x:/.//a","x:/.//a",null,null,null,null,"/.//a"]
["x://h//a/..","x://h//",null,null,"h",null,"//"]
["x://h:99999999999","x://h:99999999999",null,null,"h",99999999999,""]
Uri\InvalidUriException: The port is out of range
["x:?#","x:?#",null,null,null,null,""]
Uri\InvalidUriException: The specified URI is malformed
["http://h/a/x?y","http://h/a/x?y",null,null,"h",null,"/a/x"]
Uri\InvalidUriException: The specified base URI must be absolute
["http:y","http:y",null,null,null,null,"y"]
["http://h/a/../b?q","http://h/b?q",null,null,"h",null,"/b"]
["http://h/x","http://h/x",null,null,"h",null,"/x"]
["a:/.//x","a:/.//x",null,null,null,null,"/.//x"]
["a:x","a:x",null,null,null,null,"x"]
null
["//us:pw@Ex.com:8080/a/b?q#f","//us:pw@ex.com:8080/a/b?q#f","us","pw","ex.com",8080,"/a/b"]
Uri\InvalidUriException: The specified scheme is malformed
Uri\InvalidUriException: The specified scheme is malformed
["https://Ex.com:8080/a/b?q#f","https://ex.com:8080/a/b?q#f",null,null,"ex.com",8080,"/a/b"]
Uri\InvalidUriException: The specified userinfo is malformed
Uri\InvalidUriException: Cannot remove the host from a URI that has a userinfo
["x:/a","x:/a",null,null,null,null,"/a"]
["x:/.//a","x:/.//a",null,null,null,null,"/.//a"]
["x:","x:",null,null,null,null,""]
["https://us:pw@:8080/a/b?q#f","https://us:pw@:8080/a/b?q#f","us","pw","",8080,"/a/b"]
["https://us:pw@[0000:0000:0000:0000:0000:0000:0000:0001]:8080/a/b?q#f","https://us:pw@[0000:0000:0000:0000:0000:0000:0000:0001]:8080/a/b?q#f","us","pw","[::1]",8080,"/a/b"]
Uri\InvalidUriException: The specified host is malformed
["//h/a/b","//h/a/b",null,null,"h",null,"/a/b"]
["x://h","x://h",null,null,"h",null,""]
Uri\InvalidUriException: Cannot set a userinfo without having a host
["/a","/a",null,null,null,null,"/a"]
Uri\InvalidUriException: Cannot set a port without having a host
Uri\InvalidUriException: The specified port is malformed
["https://us:pw@Ex.com/a/b?q#f","https://us:pw@ex.com/a/b?q#f","us","pw","ex.com",null,"/a/b"]
["https://us:pw@Ex.com:8080?q#f","https://us:pw@ex.com:8080?q#f","us","pw","ex.com",8080,""]
Uri\InvalidUriException: The specified path is malformed
Uri\InvalidUriException: The specified path is malformed
["x:/.//b","x:/.//b",null,null,null,null,"/.//b"]
["./b:c","./b:c",null,null,null,null,"./b:c"]
["./b:c","./b:c",null,null,null,null,"./b:c"]
["https://us:pw@Ex.com:8080/a/b?#f","https://us:pw@ex.com:8080/a/b?#f","us","pw","ex.com",8080,"/a/b"]
["https://us:pw@Ex.com:8080/a/b??a#f","https://us:pw@ex.com:8080/a/b??a#f","us","pw","ex.com",8080,"/a/b"]
Uri\InvalidUriException: The specified query is malformed
Uri\InvalidUriException: The specified fragment is malformed
["https://us:pw@Ex.com:8080/a/b?q","https://us:pw@ex.com:8080/a/b?q","us","pw","ex.com",8080,"/a/b"]
Uri\InvalidUriException: The specified URI is malformed
[true,false,true,true,false,[]]
Exception: Invalid serialization data for Uri\Rfc3986\Uri object
Error: Cannot modify readonly object of class Uri\Rfc3986\Uri
