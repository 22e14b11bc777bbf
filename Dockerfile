FROM python:3.11-slim AS build
COPY . /source
ENV UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
RUN /source/scripts/install /opt/wordcode

FROM python:3.11-slim
COPY --from=build /opt/wordcode /opt/wordcode
RUN install -d -o 10001 -g 10001 /data
USER 10001:10001
ENV PATH=/opt/wordcode/bin:$PATH \
    HOST=0.0.0.0 \
    PORT=8000 \
    WORDCODE_DATA_DIR=/data \
    WORDCODE_STATIC_DIR=/opt/wordcode/static
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:%s/healthz' % os.environ['PORT'])"]
CMD ["wordcode", "serve"]
