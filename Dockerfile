# One image for every part: Flink's own, with newsprep installed beside it.
FROM flink:1.20.3-java17 AS flink

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        gcc libc6-dev openjdk-17-jdk-headless maven gettext-base gosu libjemalloc2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 9999 --create-home flink
ENV FLINK_HOME=/opt/flink NEWSPREP_CACHE=/opt/newsprep-cache PATH=/opt/flink/bin:$PATH
COPY --from=flink --chown=flink /opt/flink /opt/flink
COPY --from=flink /docker-entrypoint.sh /usr/local/bin/flink-entrypoint

COPY . /opt/newsprep
RUN pip install --no-cache-dir --constraint /opt/newsprep/constraints.txt "/opt/newsprep[s3]" \
    && install --directory --owner flink "$NEWSPREP_CACHE" /data
USER flink
RUN newsprep setup && rm -rf "$HOME/.m2"
WORKDIR /data
CMD ["newsprep", "--help"]
