fn main() {
    let icu = pkg_config::Config::new().atleast_version("69").probe("icu-i18n").expect("ICU's headers are installed");
    pkg_config::probe_library("icu-uc").expect("ICU's headers are installed");
    // Each of ICU's symbols ends in its major version.
    println!("cargo::rustc-env=ICU_MAJOR={}", icu.version.split('.').next().unwrap_or_default());
    howdah_ext_gen::loadable();
}
