# docker build -t paperio .
# docker build -t paperio-platform --target platform --build-arg BASE_IMAGE=<the organizers' base image> .
# With --build-arg PARAMS=tuned.json, where the file is in this directory, the bot in either image uses the parameters in that file.
ARG GO_IMAGE=golang:1.26
# Docker's legacy builder builds the platform stage even for the default target, so the default BASE_IMAGE must always exist.
ARG BASE_IMAGE=scratch

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY . .
ARG PARAMS=""
# The last command loads the parameters, so that an invalid file causes an error at build time, not during a game.
RUN mkdir /bundled \
 && if [ -n "$PARAMS" ]; then cat "./$PARAMS" >/paperio.json && chmod 644 /paperio.json && cp -p /paperio.json /bundled; fi \
 && CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags="-s -w ${PARAMS:+-X main.defaultParamsFile=/paperio.json}" -o /paperio . \
 && /paperio </dev/null

# The organizers' base image contains a relay program, which starts RUN_COMMAND and connects it to the game server.
FROM ${BASE_IMAGE} AS platform
COPY --from=build /bundled/ /
COPY --from=build /paperio /usr/local/bin/paperio
ENV RUN_COMMAND=/usr/local/bin/paperio

FROM scratch AS minimal
COPY --from=build /bundled/ /
COPY --from=build /paperio /paperio
USER 65534:65534
ENTRYPOINT ["/paperio"]
