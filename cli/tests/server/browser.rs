//! Headless Chromium, driven through ChromeDriver.

use std::fs::File;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Client;
use crate::{PATIENCE, Process, wait_for};

/// These keep it from any address but loopback.
const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1280,900",
];

/// The key that the WebDriver standard gives to an element's id.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";
pub const ENTER: char = '\u{e007}';

pub struct Browser {
    address: String,
    /// The path of the WebDriver session.
    session: String,
    _driver: Process,
    _folder: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("log");
        let mut command = Command::new("chromedriver");
        command.arg("--port=0").env("HOME", folder.path()).stdout(File::create(&log).unwrap());
        let driver = Process(command.spawn().expect("chromedriver is installed"));
        let port = || {
            Some(
                std::fs::read_to_string(&log)
                    .ok()?
                    .split_once("successfully on port ")?
                    .1
                    .split_once('.')?
                    .0
                    .to_owned(),
            )
        };
        let mut flags = Vec::from(FLAGS.map(String::from));
        flags.push(format!("--user-data-dir={}/profile", folder.path().display()));
        // Chromium will not start its sandbox as root.
        flags.extend(rustix::process::geteuid().is_root().then(|| "--no-sandbox".into()));
        let wishes = json!({"goog:chromeOptions": {"args": flags}, "timeouts": {"implicit": PATIENCE.as_millis()}});

        let address = format!("127.0.0.1:{}", wait_for(port));
        let mut browser = Self { address, session: "/session".into(), _driver: driver, _folder: folder };
        let started = browser.post("", &json!({"capabilities": {"alwaysMatch": wishes}})).unwrap();
        browser.session = format!("/session/{}", started["sessionId"].as_str().unwrap());
        browser
    }

    fn request(&self, method: &str, path: &str, body: &str) -> Result<Value, String> {
        let Self { address, session, .. } = self;
        let head = format!("{method} {session}{path} HTTP/1.1\r\nHost: {address}\r\nContent-Length: {}", body.len());
        let response = Client::connect(address).send(format!("{head}\r\n\r\n{body}")).response();
        let mut reply: Value = serde_json::from_str(&response.body).unwrap();
        if response.status == 200 { Ok(reply["value"].take()) } else { Err(reply["value"]["message"].to_string()) }
    }

    fn post(&self, path: &str, body: &Value) -> Result<Value, String> {
        self.request("POST", path, &body.to_string())
    }

    pub fn visit(&self, url: &str) {
        self.post("/url", &json!({"url": url})).unwrap();
    }

    /// Waits for the first element that a CSS selector matches, and gives its path.
    #[track_caller]
    fn find(&self, selector: &str) -> String {
        let element = self.post("/element", &json!({"using": "css selector", "value": selector})).unwrap();
        format!("/element/{}", element[ELEMENT].as_str().unwrap())
    }

    /// Tries again while the element is covered or moving.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        wait_for(|| self.post(&(self.find(selector) + "/click"), &json!({})).ok());
    }

    #[track_caller]
    pub fn write(&self, selector: &str, text: &str) {
        self.post(&(self.find(selector) + "/value"), &json!({"text": text})).unwrap();
    }

    /// One of the element's DOM properties.
    #[track_caller]
    pub fn read(&self, selector: &str, property: &str) -> Value {
        self.request("GET", &format!("{}/property/{property}", self.find(selector)), "").unwrap()
    }
}

impl Drop for Browser {
    /// Killing the driver alone would leave Chromium running.
    fn drop(&mut self) {
        _ = self.request("DELETE", "", "");
    }
}
