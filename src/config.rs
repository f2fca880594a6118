//! The operator's settings, read once from the environment and `.env`.

use std::io::ErrorKind;

pub(crate) struct Config {
    token: Option<String>,
    pub database_url: String,
    /// A REST proxy, without a final slash.
    pub api_url: Option<String>,
}

impl Config {
    pub fn from_env() -> Result<Self, String> {
        Self::read(|name| std::env::var(name).ok())
    }

    fn read(lookup: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let setting = |name| lookup(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty());
        let api_url = setting("DISCORD_API_URL").map(|url| url.trim_end_matches('/').to_owned());
        let is_http = |url: &str| reqwest::Url::parse(url).is_ok_and(|url| url.scheme().starts_with("http"));
        if api_url.as_deref().is_some_and(|url| !is_http(url)) {
            return Err("DISCORD_API_URL must look like http://127.0.0.1:3000".into());
        }
        Ok(Self {
            token: setting("DISCORD_TOKEN"),
            database_url: setting("DATABASE_URL").unwrap_or_else(|| "sqlite://shashki.db".into()),
            api_url,
        })
    }

    /// The bot's token. It must never reach a log, so `Config` has no `Debug`.
    pub fn token(&self) -> Result<&str, String> {
        let Some(token) = self.token.as_deref() else {
            return Err("DISCORD_TOKEN is not set. Copy the token from the Bot page of your application at \
                        https://discord.com/developers/applications into the environment or a .env file in this \
                        folder. To play without one, run `shashki play`."
                .into());
        };
        let token = token.strip_prefix("Bot ").unwrap_or(token);
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("DISCORD_TOKEN holds a space or another character that no token has. Copy it again.".into());
        }
        Ok(token)
    }
}

/// Adds the settings in `./.env` to the environment, which wins where both have one. Call it before starting threads.
pub(crate) fn load_dotenv() -> Result<(), String> {
    let text = match std::fs::read_to_string(".env") {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(format!("cannot read .env: {error}")),
    };
    for (index, line) in text.lines().enumerate() {
        // The parser's own message quotes the line, which may hold the token.
        dotenvy::from_read(line.as_bytes()).map_err(|_| format!("line {} of .env is not NAME=value", index + 1))?;
    }
    Ok(())
}
