--TEST--
Requests, their options and what is known afterwards
--FILE--
<?php
require __DIR__ . '/client.inc';
show(curl_init(HTTP . '/hello'));
show(request('/echo', [CURLOPT_HTTPHEADER => ['X-One: 1', 'X-Two: 2'], CURLOPT_USERAGENT => 'test', CURLOPT_USERPWD => 'a:b']));
show(request('/echo', [CURLOPT_POSTFIELDS => 'a=1', CURLOPT_CUSTOMREQUEST => 'PATCH']));
show(request('/echo', [CURLOPT_POSTFIELDS => []]));
echo bin2hex(curl_exec(request('/body', [CURLOPT_POSTFIELDS => "a\0b"]))), "\n";
echo strlen(curl_exec(request('/bytes?3000000'))), "\n";
show(request('/hello', [CURLOPT_HEADER => true]));
show(request('/silence', [CURLOPT_TIMEOUT_MS => 50]));
show($failed = request('/nowhere', [CURLOPT_FAILONERROR => true]));
echo curl_error($failed), "\n";

show($handle = request('/redirect', [CURLOPT_FOLLOWLOCATION => true, CURLINFO_HEADER_OUT => true, CURLOPT_PRIVATE => [1]]));
$info = curl_getinfo($handle);
foreach (array_slice($info, 0, 37) as $name => $value) echo $name, ':', get_debug_type($value), ' ';
echo "\n", json_encode([$info['http_code'], $info['redirect_count'], $info['content_type'], strtok($info['request_header'], "\r")]), "\n";
echo json_encode(array_map(fn ($option) => curl_getinfo($handle, $option), [CURLINFO_PRIVATE, CURLINFO_SIZE_DOWNLOAD_T, CURLINFO_REDIRECT_URL, 0])), "\n";

$original = request('/echo', [CURLOPT_HTTPHEADER => ['X-Kept: yes'], CURLOPT_POSTFIELDS => 'body']);
[$copy, $clone] = [curl_copy_handle($original), clone $original];
curl_reset($original);
show($original);
unset($original);
show($copy);
show($clone);
var_dump(curl_escape($copy, "a b\0/"), curl_escape($copy, ''), bin2hex(curl_unescape($copy, '%00%41')), curl_strerror(28), curl_upkeep($copy));
echo implode(' ', array_keys(curl_version())), "\n";
--EXPECT--
hellotrue [0]
GET /echo HTTP/1.1
Host: server
Authorization: Basic YTpi
User-Agent: test
Accept: */*
X-One: 1
X-Two: 2

 [0]
PATCH /echo HTTP/1.1
Host: server
Accept: */*
Content-Length: 3
Content-Type: application/x-www-form-urlencoded

a=1 [0]
POST /echo HTTP/1.1
Host: server
Accept: */*
Content-Length: 0
Content-Type: application/x-www-form-urlencoded

 [0]
610062
3000000
HTTP/1.1 200 OK
Content-Type: text/plain
Content-Length: 5

hello [0]
false [28]
false [22]
The requested URL returned error: 404
hello [0]
url:string content_type:string http_code:int header_size:int request_size:int filetime:int ssl_verify_result:int redirect_count:int total_time:float namelookup_time:float connect_time:float pretransfer_time:float size_upload:float size_download:float speed_download:float speed_upload:float download_content_length:float upload_content_length:float starttransfer_time:float redirect_time:float redirect_url:string primary_ip:string certinfo:array primary_port:int local_ip:string local_port:int http_version:int protocol:int ssl_verifyresult:int scheme:string appconnect_time_us:int connect_time_us:int namelookup_time_us:int pretransfer_time_us:int redirect_time_us:int starttransfer_time_us:int total_time_us:int 
[200,1,"text\/plain","GET \/hello HTTP\/1.1"]
[[1],5,false,false]
false [3]
POST /echo HTTP/1.1
Host: server
Accept: */*
X-Kept: yes
Content-Length: 4
Content-Type: application/x-www-form-urlencoded

body [0]
POST /echo HTTP/1.1
Host: server
Accept: */*
X-Kept: yes
Content-Length: 4
Content-Type: application/x-www-form-urlencoded

body [0]
string(11) "a%20b%00%2F"
string(0) ""
string(4) "0041"
string(19) "Timeout was reached"
bool(true)
version_number age features feature_list ssl_version_number version host ssl_version libz_version protocols ares ares_num libidn iconv_ver_num libssh_version brotli_ver_num brotli_version
