//! HTTP, with a time-out and retries.

use std::fmt;
use std::io::Read;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, ensure};
use serde_json::Value;

use super::Download;

/// The waits before each new try.
const BACK_OFF: [Duration; 3] =
    [Duration::from_millis(500), Duration::from_secs(1), Duration::from_secs(2)];
/// The longest that a server's `Retry-After` is obeyed for.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const LONGEST_REPLY: u64 = 8 << 20;

pub struct Client {
    agent: ureq::Agent,
    api: String,
}

/// The server cannot be reached at all, so there is no use in asking it for anything else.
#[derive(Debug)]
pub struct Unreachable(String);

enum Failure {
    /// With the least time to wait before trying again.
    Passing(Error, Duration),
    Lasting(Error),
}

impl Client {
    pub fn new(api: &str, patience: Duration) -> Self {
        let patience = Some(patience);
        let config = ureq::Agent::config_builder()
            .user_agent(concat!("Grapnel/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .https_only(api.starts_with("https:"))
            .timeout_resolve(patience)
            .timeout_connect(patience)
            .timeout_recv_response(patience)
            .timeout_per_read(patience)
            .timeout_per_write(patience);
        Self { agent: config.build().into(), api: api.trim_end_matches('/').into() }
    }

    pub fn ask(&self, route: &str) -> Result<Value> {
        let url = format!("{}/{route}", self.api);
        let reply = retrying(|| self.get(&url, LONGEST_REPLY, &|_| {}))?;
        let reply = serde_json::from_slice(&reply).unwrap_or(Value::Null);
        ensure!(
            reply.is_object(),
            "{url} replied with text, not JSON; check --api, or sign in to your network"
        );
        Ok(reply)
    }

    pub fn download(&self, download: &Download, progress: &dyn Fn(u64)) -> Result<Vec<u8>> {
        retrying(|| {
            let bytes = self.get(&download.url, download.size, progress)?;
            let wrong = || {
                Failure::Passing(
                    anyhow!(
                        "{} does not match its checksum; try again later",
                        download.path.display()
                    ),
                    Duration::ZERO,
                )
            };
            download.matches(&bytes).then_some(bytes).ok_or_else(wrong)
        })
    }

    /// At most a byte more than `most`.
    fn get(&self, url: &str, most: u64, progress: &dyn Fn(u64)) -> Result<Vec<u8>, Failure> {
        let mut reply = self.agent.get(url).call().map_err(|error| explain(url, error))?;
        let asked_wait =
            reply.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
        let wait = Duration::from_secs(asked_wait.unwrap_or(0)).min(LONGEST_WAIT);
        match reply.status().as_u16() {
            200 => {}
            404 => {
                return Err(Failure::Lasting(anyhow!(
                    "{url} was not found (404); check the id at polyhaven.com"
                )));
            }
            429 => {
                return Err(Failure::Passing(
                    anyhow!("{url} has had too many requests (429); try again later"),
                    wait,
                ));
            }
            status @ (408 | 500..) => {
                return Err(Failure::Passing(
                    anyhow!("{url} failed ({status}); try again later"),
                    wait,
                ));
            }
            status => {
                return Err(Failure::Lasting(anyhow!(
                    "{url} was refused ({status}); check the id and --api"
                )));
            }
        }
        let (mut body, mut bytes) = (reply.body_mut().as_reader().take(most + 1), Vec::new());
        while body
            .by_ref()
            .take(1 << 16)
            .read_to_end(&mut bytes)
            .map_err(|error| explain(url, error.into()))?
            > 0
        {
            progress(bytes.len() as u64);
        }
        Ok(bytes)
    }
}

fn retrying<T>(attempt: impl Fn() -> Result<T, Failure>) -> Result<T> {
    let mut waits = BACK_OFF.into_iter();
    loop {
        match (attempt(), waits.next()) {
            (Ok(result), _) => return Ok(result),
            (Err(Failure::Passing(_, least)), Some(wait)) => std::thread::sleep(wait.max(least)),
            (Err(Failure::Passing(error, _) | Failure::Lasting(error)), _) => return Err(error),
        }
    }
}

fn explain(url: &str, error: ureq::Error) -> Failure {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    let error = match error {
        ureq::Error::Timeout(_) => anyhow!("{url} timed out; check your connection"),
        ureq::Error::Io(cause)
            if [BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof]
                .contains(&cause.kind()) =>
        {
            anyhow!("the connection to {url} was cut; check it, and try again")
        }
        ureq::Error::Io(_) | ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => {
            Error::msg(Unreachable(format!("{url} cannot be reached ({error})")))
        }
        _ => return Failure::Lasting(anyhow!("{url}: {error}; check --api")),
    };
    Failure::Passing(error, Duration::ZERO)
}

impl fmt::Display for Unreachable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}; check that you are online", self.0)
    }
}
