FROM debian:bookworm-slim

# The fonts are for the previews of boards, which would take a serif for Japanese if they found one.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates python3-venv redis-server \
        fontconfig-config fonts-dejavu-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* /usr/share/fonts/opentype/noto/NotoSerifCJK-*

COPY . /source
RUN python3 -m venv /opt/velodrome \
    && /opt/velodrome/bin/pip install --no-cache-dir -c /source/constraints.txt /source \
    && useradd --system --uid 900 --home-dir /data velodrome \
    && install -d -m 700 -o velodrome /data /backups

ENV PATH=/opt/velodrome/bin:$PATH \
    VELODROME_HOST=0.0.0.0 \
    VELODROME_DATA_DIR=/data \
    VELODROME_BACKUP_DIR=/backups
USER velodrome
VOLUME /data /backups
EXPOSE 8000
CMD ["velodrome", "serve"]
