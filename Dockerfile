FROM debian:bookworm-slim AS build
COPY deploy/packages.sh /src/deploy/
RUN /src/deploy/packages.sh
COPY CMakeLists.txt /src/
COPY deploy/build.sh /src/deploy/
COPY proto /src/proto
COPY server /src/server
COPY client /src/client
RUN /src/deploy/build.sh build all && cmake --install /src/build --prefix /opt/snakepit --strip

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
       libcurl4 libgrpc++1.51 libncursesw6 libprometheus-cpp-pull1.0 libprotobuf32 libsqlite3-0 \
       ca-certificates libcsv3 libhwy1 libsimdjson14 liburiparser1 libutf8proc2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --shell /usr/sbin/nologin snakepit \
    && install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /opt/snakepit/bin/ /usr/local/bin/
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV SNAKEPIT_LISTEN=0.0.0.0:50051 \
    SNAKEPIT_HTTP_LISTEN=0.0.0.0:8080 \
    SNAKEPIT_HEALTH_LISTEN=0.0.0.0:50052 \
    SNAKEPIT_METRICS_LISTEN=0.0.0.0:9464 \
    SNAKEPIT_DATA_DIR=/data
VOLUME /data
EXPOSE 50051 8080 50052 9464
# The health port has no TLS, so this works whatever the certificate is for.
HEALTHCHECK --interval=10s --timeout=6s --start-period=60s \
    CMD ["sh", "-c", "exec snakepit health --server 127.0.0.1:${SNAKEPIT_HEALTH_LISTEN##*:}"]
ENTRYPOINT ["snakepit-server"]
