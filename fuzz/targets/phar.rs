//! Opens an archive and reads its files. It is written to a file in the temporary folder.
#![no_main]

const CODE: &str = r#"
    $path = sys_get_temp_dir() . '/howdah-fuzz-' . getmypid() . '.phar';
    file_put_contents($path, $argv[1]);
    register_shutdown_function(unlink(...), $path);
    Phar::loadPhar($path);
    foreach (scandir("phar://$path") as $name) file_get_contents("phar://$path/$name");
"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| howdah_fuzz::run(CODE, input));
