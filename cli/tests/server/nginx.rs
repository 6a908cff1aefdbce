//! A real nginx, which listens on a socket in a test's folder.

use std::os::unix::net::UnixStream;
use std::process::Command;

use crate::client::Client;
use crate::{Home, Process, wait_for};

const CONFIGURATION: &str = "
    daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
        access_log off;
        client_body_temp_path body; fastcgi_temp_path fastcgi; proxy_temp_path proxy;
        scgi_temp_path scgi; uwsgi_temp_path uwsgi;
        upstream php { UPSTREAM }
        server {
            listen unix:HOME/nginx.sock;
            root HOME/site;
            LOCATION
        }
    }";

/// `upstream` is the body of the upstream `php`. In either text, `HOME` stands for the folder.
pub fn start(home: &Home, upstream: &str, location: &str) -> Process {
    let configuration = CONFIGURATION.replace("UPSTREAM", upstream).replace("LOCATION", location);
    home.write("../nginx.conf", &configuration.replace("HOME", home.folder().to_str().unwrap()));
    let mut nginx = Command::new("/usr/sbin/nginx");
    nginx.arg("-p").arg(home.folder()).args(["-c", "nginx.conf", "-e", "nginx.log"]);
    Process(nginx.spawn().expect("nginx is installed"))
}

pub fn connect(home: &Home) -> Client {
    Client::over(wait_for(|| UnixStream::connect(home.path("../nginx.sock")).ok()))
}
