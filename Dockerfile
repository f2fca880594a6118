# sqlx 0.9 needs Rust 1.94 or later.
FROM rust:1.95-slim-bookworm AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock README.md ./
COPY src src
COPY assets assets
COPY tests tests
RUN cargo build --release --locked

# SQLite, the font and the certificate authorities are compiled in.
FROM debian:bookworm-slim
RUN useradd --system --uid 10001 --home-dir /data shashki && install -d -o shashki /data
COPY --from=build /build/target/release/shashki /usr/local/bin/shashki
USER shashki
WORKDIR /data
VOLUME /data
ENV SHASHKI_CACHE=/data/cache
ENTRYPOINT ["shashki"]
CMD ["bot"]
