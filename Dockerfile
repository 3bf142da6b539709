# belay's MCP server. docs/packages.md shows how to run it.
FROM debian:12 AS build
WORKDIR /belay
COPY . .
RUN scripts/install /opt/belay

FROM scratch
LABEL io.modelcontextprotocol.server.name="com.example/belay"
COPY --from=build /opt/belay /usr/local
ENV BELAY_HOME=/belay HOME=/belay
VOLUME /belay
WORKDIR /project
ENTRYPOINT ["/usr/local/bin/belay", "mcp"]
