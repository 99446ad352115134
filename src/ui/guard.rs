//! Who may talk to the server. Any site that the user visits can send requests to a loopback port.

pub struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    /// A guard with a new token of 128 bits, from a cryptographic generator.
    pub fn new(port: u16) -> Self {
        Self { port, token: format!("{:032x}", rand::random::<u128>()) }
    }

    /// The page's address. The token is in the fragment, which a browser sends to nobody.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/#token={}", self.port, self.token)
    }

    /// Whether a `Host` header names this server. Another name means that DNS was rebound.
    pub fn is_own_host(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
    }

    /// Whether an `Origin` header names this server's own page.
    pub fn is_own_origin(&self, origin: &str) -> bool {
        origin.strip_prefix("http://").is_some_and(|host| self.is_own_host(host))
    }

    /// Takes the same time wherever a wrong token differs.
    pub fn is_token(&self, token: &str) -> bool {
        constant_time_eq::constant_time_eq(token.as_bytes(), self.token.as_bytes())
    }
}
