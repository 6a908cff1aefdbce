--TEST--
MediaWiki installs, and on the server a user logs in, edits a page, sees it and finds it
--EXTENSIONS--
curl
fileinfo
intl
xmlreader
--SKIPIF--
<?php if (in_array(get_cfg_var('Jit.Mode'), ['eager', 'stress'])) echo 'skip compiling all of MediaWiki comes too near the time limit';
--FILE--
<?php
$home = sys_get_temp_dir() . '/' . uniqid('mediawiki');
foreach (['site/extensions', 'site/images', 'data', 'cache', 'log'] as $folder) {
    mkdir("$home/$folder", recursive: true);
}
register_shutdown_function(function () use ($home, &$server) {
    if ($server) {
        proc_terminate($server);
        proc_close($server);
    }
    exec('rm -r ' . escapeshellarg($home));
});

// Debian's copy keeps its settings, cache and logs in the system's folders.
$parts = array_filter(glob('/usr/share/mediawiki/*'), fn ($part) => !is_link($part) && basename($part) !== 'extensions-core');
proc_close(proc_open(['cp', '-a', ...$parts, "$home/site"], [], $pipes));
$platform = "$home/site/includes/PlatformSettings.php";
file_put_contents($platform, strtr(file_get_contents($platform), ['/var/cache/mediawiki' => "$home/cache", '/var/log/mediawiki' => "$home/log"]));
file_put_contents("$home/php.ini", "include_path = .:/usr/share/php\nerror_reporting = E_ALL & ~E_DEPRECATED\nregister_argc_argv = 1\n");

$start = fn (string $log, string ...$arguments) => proc_open(
    [PHP_BINARY, ...$arguments],
    [['null'], ['file', "$home/$log", 'w'], ['redirect', 1]],
    $pipes,
    "$home/site",
    ['PHPRC' => $home] + getenv(),
);
$mode = 'Jit.Mode=' . (get_cfg_var('Jit.Mode') ?: 'on');
$server = $start('server.log', 'serve', '.', '--listen', '127.0.0.1:0', '--workers', '2', '-d', $mode);
while (!preg_match('/listening on (\S+)\n/', file_get_contents("$home/server.log"), $found) && proc_get_status($server)['running']) {
    usleep(10_000);
}
$site = $found[1];

$options = ['--dbtype=sqlite', "--dbpath=$home/data", '--dbname=wiki', "--server=$site", '--scriptpath=', '--pass=local-test-pw-1'];
$status = proc_close($start('install.log', 'maintenance/install.php', ...$options, ...['Test', 'Admin']));
echo 'install: ', $status === 0 ? 'done' : file_get_contents("$home/install.log"), "\n";
file_put_contents("$home/site/LocalSettings.php", '$wgEnableEmail = false; $wgJobRunRate = 0; $wgMainCacheType = CACHE_ACCEL;', FILE_APPEND);

$browser = curl_init();
curl_setopt_array($browser, [CURLOPT_RETURNTRANSFER => true, CURLOPT_FOLLOWLOCATION => true, CURLOPT_COOKIEFILE => '', CURLOPT_PROXY => '']);
$visit = function (string $target, ?array $form = null) use ($browser, $site): string {
    curl_setopt_array($browser, [CURLOPT_URL => $site . $target] + ($form ? [CURLOPT_POSTFIELDS => $form] : [CURLOPT_HTTPGET => true]));
    return curl_exec($browser);
};
// Sends a page's form, with the hidden fields that it has.
$submit = function (string $target, array $fields) use ($visit): string {
    $page = new DOMDocument();
    $page->loadHTML('<?xml encoding="utf-8">' . $visit($target), LIBXML_NOERROR);
    foreach (new DOMXPath($page)->query('//form[@method="post"]//input[@type="hidden"]') as $input) {
        $fields += [$input->getAttribute('name') => $input->getAttribute('value')];
    }
    return $visit($target, $fields);
};
function expect(string $step, string $page, string $text): void {
    echo "$step: ", str_contains($page, $text) ? $text : strip_tags($page), "\n";
}

expect('login', $submit('/index.php?title=Special:UserLogin', ['wpName' => 'Admin', 'wpPassword' => 'local-test-pw-1']), '"wgUserName":"Admin"');
$text = "'''Elephants''' carry {{formatnum:1234567}} cafe\u{301}s.";
expect('edit', $submit('/index.php?title=Demo&action=edit', ['wpTextbox1' => $text, 'wpSave' => 'Save']), '<b>Elephants</b>');
expect('show', $visit('/index.php?title=Demo'), 'carry 1,234,567 cafés.');
expect('history', $visit('/index.php?title=Demo&action=history'), '<bdi>Admin</bdi>');
expect('api', $visit('/api.php?action=parse&page=Demo&format=json'), '"title":"Demo"');
// The index is written after the response to the edit has been sent.
for ($tries = 0; !str_contains($results = $visit('/index.php?search=elephants&fulltext=1'), 'searchmatch') && $tries < 20; $tries++) {
    usleep(100_000);
}
expect('search', $results, "<span class='searchmatch'>Elephants</span>");
echo @file_get_contents("$home/log/exception.log"), @file_get_contents("$home/log/fatal.log");
--EXPECT--
install: done
login: "wgUserName":"Admin"
edit: <b>Elephants</b>
show: carry 1,234,567 cafés.
history: <bdi>Admin</bdi>
api: "title":"Demo"
search: <span class='searchmatch'>Elephants</span>
