//! The HTTP client for downloads: time-outs, retries, and errors that name their cause.

use std::fmt;
use std::io::{ErrorKind, Read};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Error, Result, anyhow, ensure};
use backon::{BlockingRetryable, ExponentialBuilder};
use serde_json::Value;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};

use super::plan::Download;

/// Three retries, after 0.5, 1 and 2 seconds.
const BACKOFF: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(500)).with_max_times(3);
/// A server's `Retry-After` is cut to this.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(60);
const MAX_JSON_BYTES: u64 = 8 << 20;
/// Progress is reported after each read of this many bytes.
const CHUNK_BYTES: u64 = 1 << 16;

pub struct Client {
    agent: ureq::Agent,
    api: String,
}

/// The error for a server that cannot be connected to, so that later requests would fail too.
#[derive(Debug)]
pub struct Unreachable(String);

/// Why one attempt failed, and whether another is worth making.
struct Failure {
    error: Error,
    /// The least time to wait before a retry, or `None` if a retry cannot help.
    retry_after: Option<Duration>,
}

impl Client {
    /// The client trusts the certificates that the operating system trusts.
    ///
    /// ureq finds the proxy itself: its default `Config` calls `Proxy::try_from_env`
    /// (src/proxy.rs). That reads `ALL_PROXY`, `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` and then,
    /// with the `win-system-proxy` feature, Windows' Internet Settings in the registry.
    pub fn new(api: &str, timeout: Duration) -> Self {
        let timeout = Some(timeout);
        let config = ureq::Agent::config_builder()
            .user_agent(concat!("Grapnel/", env!("CARGO_PKG_VERSION")))
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .http_status_as_error(false)
            .https_only(api.starts_with("https:"))
            .timeout_resolve(timeout)
            .timeout_connect(timeout)
            .timeout_recv_response(timeout)
            .timeout_per_read(timeout)
            .timeout_per_write(timeout);
        Self { agent: config.build().into(), api: api.trim_end_matches('/').into() }
    }

    /// Returns the JSON object that the API serves at `route`.
    pub fn get_json(&self, route: &str) -> Result<Value> {
        let url = format!("{}/{route}", self.api);
        let reply = with_retries(|| self.get(&url, MAX_JSON_BYTES, &|_| {}), sleep)?;
        let reply = serde_json::from_slice(&reply).unwrap_or(Value::Null);
        ensure!(
            reply.is_object(),
            "{url} replied with text, not JSON; check --api, or sign in to your network"
        );
        Ok(reply)
    }

    /// Returns a file's bytes once they match its checksum. `progress` gets the bytes read so far.
    pub fn download(&self, download: &Download, progress: &dyn Fn(u64)) -> Result<Vec<u8>> {
        let attempt = || {
            let bytes = self.get(&download.url, download.size, progress)?;
            download.matches(&bytes).then_some(bytes).ok_or_else(|| {
                let path = download.path.display();
                Failure::transient(anyhow!("{path} does not match its checksum; try again later"))
            })
        };
        with_retries(attempt, sleep)
    }

    /// Makes one request. It stops reading one byte past `limit`.
    fn get(&self, url: &str, limit: u64, progress: &dyn Fn(u64)) -> Result<Vec<u8>, Failure> {
        let mut reply = self.agent.get(url).call().map_err(|error| self.explain(url, error))?;
        check_status(url, &reply)?;
        let (mut body, mut bytes) = (reply.body_mut().as_reader().take(limit + 1), Vec::new());
        loop {
            match body.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes) {
                Ok(0) => return Ok(bytes),
                Ok(_) => progress(bytes.len() as u64),
                Err(error) => return Err(self.explain(url, error.into())),
            }
        }
    }

    /// Words a transport error for the user, and decides whether to retry.
    fn explain(&self, url: &str, error: ureq::Error) -> Failure {
        let via = self.proxy_note(url);
        let unreachable = |cause: &dyn fmt::Display| {
            Error::msg(Unreachable(format!("{url} cannot be reached{via}: {cause}")))
        };
        let tls_failure = |cause: &dyn fmt::Display| {
            Failure::permanent(unreachable(&format_args!(
                "the secure connection failed ({cause}); check this system's certificates and clock"
            )))
        };
        match error {
            ureq::Error::Timeout(_) => {
                Failure::transient(anyhow!("{url} timed out{via}; check your connection"))
            }
            ureq::Error::Io(cause) => match cause.kind() {
                ErrorKind::BrokenPipe
                | ErrorKind::ConnectionAborted
                | ErrorKind::ConnectionReset
                | ErrorKind::UnexpectedEof => Failure::transient(anyhow!(
                    "the connection to {url}{via} was cut; check it, and try again"
                )),
                // rustls reports a failed handshake, such as an untrusted certificate, as this.
                ErrorKind::InvalidData if url.starts_with("https:") => tls_failure(&cause),
                _ => Failure::transient(unreachable(&cause)),
            },
            ureq::Error::Rustls(cause) => tls_failure(&cause),
            ureq::Error::HostNotFound
            | ureq::Error::ConnectionFailed
            | ureq::Error::ConnectProxyFailed(_) => Failure::transient(unreachable(&error)),
            _ => Failure::permanent(anyhow!("{url}: {error}; check --api")),
        }
    }

    /// Names the proxy that serves `url`, without its password. Empty if there is no proxy.
    fn proxy_note(&self, url: &str) -> String {
        match (self.agent.config().proxy(), url.parse()) {
            (Some(proxy), Ok(uri)) if !proxy.is_no_proxy(&uri) => {
                format!(" through the proxy {}:{}", proxy.host(), proxy.port())
            }
            _ => String::new(),
        }
    }
}

impl Failure {
    fn transient(error: Error) -> Self {
        Self { error, retry_after: Some(Duration::ZERO) }
    }

    fn permanent(error: Error) -> Self {
        Self { error, retry_after: None }
    }
}

fn check_status<Body>(url: &str, reply: &Response<Body>) -> Result<(), Failure> {
    let seconds =
        reply.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
    let retry_after = Some(Duration::from_secs(seconds.unwrap_or(0)).min(MAX_RETRY_AFTER));
    Err(match reply.status().as_u16() {
        200 => return Ok(()),
        404 => {
            Failure::permanent(anyhow!("{url} was not found (404); check the id at polyhaven.com"))
        }
        429 => Failure {
            error: anyhow!("{url} has had too many requests (429); try again later"),
            retry_after,
        },
        status @ (408 | 500..) => {
            Failure { error: anyhow!("{url} failed ({status}); try again later"), retry_after }
        }
        status => {
            Failure::permanent(anyhow!("{url} was refused ({status}); check the id and --api"))
        }
    })
}

/// Repeats `attempt` with exponential backoff while its failure is transient.
fn with_retries<T>(
    attempt: impl FnMut() -> Result<T, Failure>,
    sleep: impl Fn(Duration) + Clone + 'static,
) -> Result<T> {
    attempt
        .retry(BACKOFF)
        .sleep(sleep.clone())
        .when(|failure| failure.retry_after.is_some())
        // backon's blocking retry cannot change its delay, so this adds the rest of `Retry-After`.
        .notify(|failure, delay| {
            sleep(failure.retry_after.unwrap_or_default().saturating_sub(delay))
        })
        .call()
        .map_err(|failure| failure.error)
}

impl fmt::Display for Unreachable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[test]
fn retries_back_off_or_wait_as_long_as_the_server_asks_up_to_a_minute() {
    for (retry_after, total_wait) in [("0", 3.5), ("7", 21.0), ("999", 180.0), ("soon", 3.5)] {
        let reply = Response::builder().status(429).header("Retry-After", retry_after);
        let (reply, (sender, waits)) = (reply.body(()).unwrap(), std::sync::mpsc::channel());
        let sleep = move |wait| sender.send(wait).unwrap();
        assert!(with_retries(|| check_status("url", &reply), sleep).is_err());
        assert_eq!(waits.try_iter().sum::<Duration>().as_secs_f64(), total_wait);
    }
}
