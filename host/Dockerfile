# A dedicated server. From the checkout's root:
#   ./gatun dist
#   docker build -t gatun-server host
# No cluster has run this image: see docs/hosting.md.

# QUIC's native library needs glibc, which this image has.
FROM eclipse-temurin:25-jre

COPY target/dist /opt/gatun
RUN install -d -o 10001 -g 10001 /var/lib/gatun
USER 10001:10001
WORKDIR /var/lib/gatun

# Worlds are off the heap, and take up to half of the container's memory unless --memory is given.
ENV JAVA_OPTS="-XX:MaxRAMPercentage=25"

EXPOSE 7460/udp 7461/tcp

# The script execs java, so SIGTERM reaches the server.
ENTRYPOINT ["/opt/gatun/bin/gatun"]
CMD ["serve", "swarm", "--bind", "0.0.0.0", "--entities", "5000"]
