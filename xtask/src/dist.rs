//! `cargo xtask dist`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Dist {
    /// The Cargo profile to build with
    #[arg(long, default_value = "dist")]
    profile: String,
    /// Where to put the packages [default: target/packages]
    #[arg(long)]
    output: Option<PathBuf>,
}

impl Dist {
    pub fn run(self, shell: &Shell) -> Result<()> {
        let (profile, stage) = (&self.profile, shell.create_temp_dir()?);
        let (built, root) = (crate::target(shell).join(profile), stage.path().join("root"));
        cmd!(shell, "cargo build --profile {profile} --workspace --lib --bins --example manual").run()?;
        lay_out(shell, &built, &root.join("usr"))?;

        let binary = built.join("howdah");
        let version = cmd!(shell, "{binary} -n -r 'echo HOWDAH_VERSION;'").read()?;
        let output = shell.create_dir(self.output.unwrap_or(crate::target(shell).join("packages")))?;
        let name = format!("howdah-{version}-{}-linux", std::env::consts::ARCH);
        cmd!(shell, "tar -C {root} --owner=0 --group=0 --transform s/^usr/{name}/ -czf {output}/{name}.tar.gz usr")
            .run()?;
        package_for_debian(shell, &root, &version, &output)
    }
}

/// Fills an installation's prefix.
fn lay_out(shell: &Shell, built: &Path, prefix: &Path) -> Result<()> {
    let folder = |name| shell.create_dir(prefix.join(name));
    shell.copy_file(built.join("howdah"), folder("bin")?)?;
    for path in shell.read_dir(".")? {
        let name = path.file_name().and_then(|name| name.to_str()?.strip_prefix("ext-"));
        let library =
            name.map(|name| built.join(format!("libhowdah_ext_{name}.so"))).filter(|library| library.exists());
        library.map(|library| anyhow::Ok(shell.copy_file(library, folder("lib/howdah")?)?)).transpose()?;
    }
    shell.copy_file("dist/howdah.service", folder("lib/systemd/system")?)?;
    let documents = ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "docs"];
    let (manual, share, doc) = (built.join("examples/manual"), folder("share")?, folder("share/doc/howdah")?);
    cmd!(shell, "cp -r {documents...} {doc}").run()?;
    Ok(cmd!(shell, "{manual} {share}").run()?)
}

fn package_for_debian(shell: &Shell, root: &Path, version: &str, output: &Path) -> Result<()> {
    let architecture = cmd!(shell, "dpkg --print-architecture").read().context("making a .deb needs dpkg-dev")?;
    let mut binaries = shell.read_dir(root.join("usr/lib/howdah"))?;
    binaries.push(root.join("usr/bin/howdah"));
    let dependencies = {
        // The tool insists on a source package's folder.
        let _inside = shell.push_dir(root.join(".."));
        shell.write_file("debian/control", "")?;
        cmd!(shell, "dpkg-shlibdeps -O --warnings=0 {binaries...}").read()?.replace("shlibs:Depends=", "")
    };
    let fixed = shell.read_file("dist/control")?;
    let control = format!("{fixed}Version: {version}\nArchitecture: {architecture}\nDepends: {dependencies}\n");
    shell.write_file(root.join("DEBIAN/control"), control)?;
    Ok(cmd!(shell, "dpkg-deb --root-owner-group -Zgzip --build {root} {output}").run()?)
}
