//! Where the service is, and which addresses may be asked.

use std::net::IpAddr;
use std::time::Duration;

use http::Uri;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::Cause;

const ADDRESS: &str = "https://api.bitbusters.club";
const MIRROR_HOST: &str = "https://bitbusters.club";
const MIRROR_FOLDER: &str = "/gliderbot/sets/cc1";
const PATIENCE: Duration = Duration::from_secs(15);

/// What designers put in file names, and an address cannot hold.
const UNFIT: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// The community's service. The default has no address, and contacts nothing.
#[derive(Clone, Debug)]
pub struct Service {
    address: Option<String>,
    mirror: Option<String>,
    pub(super) patience: Duration,
}

impl Default for Service {
    fn default() -> Self {
        Self {
            address: None,
            mirror: None,
            patience: PATIENCE,
        }
    }
}

impl Service {
    /// The service at `address`. The `mirror` is the address of a folder of DAT files.
    pub fn new(address: &str, mirror: Option<&str>) -> Self {
        let tidy = |address: &str| address.trim().trim_end_matches('/').to_owned();
        Self {
            address: Some(tidy(address)),
            mirror: mirror.map(tidy),
            ..Self::default()
        }
    }

    /// The real service, or what `CHIPWRIGHT_SERVICE` and `CHIPWRIGHT_MIRROR` put in its place. The real
    /// mirror goes only with the real service. A debug build, which is what tests run, knows neither.
    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let [address, mirror] = ["CHIPWRIGHT_SERVICE", "CHIPWRIGHT_MIRROR"]
            .map(|name| variable(name).filter(|value| !value.trim().is_empty()));
        match address {
            Some(address) => Self::new(&address, mirror.as_deref()),
            None if cfg!(debug_assertions) => Self::default(),
            None => Self::new(
                ADDRESS,
                Some(&mirror.unwrap_or(format!("{MIRROR_HOST}{MIRROR_FOLDER}"))),
            ),
        }
    }

    /// [`from_variables`](Self::from_variables), with those of the environment.
    pub fn from_environment() -> Self {
        Self::from_variables(|name| Some(std::env::var_os(name)?.to_string_lossy().into()))
    }

    /// Gives up on a reply that brings less than a kibibyte in this time, instead of in 15 seconds.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// The name of the host that is asked.
    pub fn host(&self) -> Option<String> {
        Some(self.address.as_ref()?.parse::<Uri>().ok()?.host()?.into())
    }

    pub(super) fn address_of(&self, path: &str) -> Result<String, Cause> {
        let address = self.address.as_ref().ok_or(Cause::NoService)?;
        Ok(format!("{address}{path}"))
    }

    /// Where the mirror may have a set. One that is given as a bare host may keep the real one's folders.
    pub(super) fn mirrored(&self, name: &str) -> Vec<String> {
        let Some(mirror) = &self.mirror else {
            return Vec::new();
        };
        let is_bare = mirror.parse::<Uri>().is_ok_and(|uri| uri.path() == "/");
        let folders = [""].into_iter().chain(is_bare.then_some(MIRROR_FOLDER));
        folders
            .map(|folder| format!("{mirror}{folder}/{name}.dat"))
            .collect()
    }

    /// The address as it is to be asked. A service on this machine leads nowhere else, so no test can
    /// stray. One elsewhere never leads to this machine.
    pub(super) fn check(&self, address: &str) -> Result<Uri, Cause> {
        let own = self.address.as_ref().ok_or(Cause::NoService)?;
        let is_local = own.parse().is_ok_and(|own| is_loopback(&own));
        let is_mirror = self
            .mirror
            .as_ref()
            .is_some_and(|mirror| address.starts_with(&format!("{mirror}/")));
        let uri = utf8_percent_encode(address.trim(), UNFIT)
            .to_string()
            .parse()
            .ok();
        uri.filter(|uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https")))
            .filter(|uri| is_mirror || is_loopback(uri) == is_local)
            .ok_or_else(|| Cause::Address(super::reply::line(address)))
    }
}

pub(super) fn is_loopback(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    // These only look at addresses, and ask none.
    #[test]
    fn only_web_addresses_on_the_services_own_side_pass() {
        let (local, remote) = ("http://127.0.0.1:8000", "https://service.invalid");
        let passes = |service, address| Service::new(service, None).check(address).is_ok();
        assert!(
            passes(local, "http://localhost:1/Ann's é.dat")
                && passes(remote, "https://other.invalid/a.dat")
        );
        assert!(
            !passes(local, "https://other.invalid/a.dat") && !passes(remote, "http://[::1]/a.dat")
        );
        assert!(!passes(remote, "file:///a.dat") && !passes(remote, "a.dat") && !passes(local, ""));
    }

    #[test]
    fn a_replaced_service_has_no_mirror_but_its_own_and_a_debug_build_has_no_service() {
        let only =
            |name: &str| (name == "CHIPWRIGHT_SERVICE").then(|| "http://127.0.0.1:1/".to_owned());
        assert!(Service::from_variables(only).mirrored("CCLP1").is_empty());
        assert_eq!(
            Service::from_variables(|_| None).host().is_none(),
            cfg!(debug_assertions)
        );
    }
}
