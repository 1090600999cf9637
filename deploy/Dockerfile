# From the repository's root: docker build -f deploy/Dockerfile -t chronicler .

FROM python:3.14-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY deploy/requirements.txt deploy/requirements-build.txt deploy/
RUN pip install --require-hashes -r deploy/requirements-build.txt \
    && python -m venv /opt/chronicler \
    && /opt/chronicler/bin/pip install --require-hashes -r deploy/requirements.txt
COPY pyproject.toml README.md ./
COPY events events
COPY projections projections
COPY service service
COPY api api
RUN pip wheel --no-deps --no-build-isolation --wheel-dir dist . \
    && /opt/chronicler/bin/pip install --no-deps dist/*.whl

FROM python:3.14-slim-bookworm
RUN useradd --create-home --uid 10001 --user-group chronicler
COPY --from=build /opt/chronicler /opt/chronicler
ENV PATH=/opt/chronicler/bin:$PATH PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /home/chronicler
EXPOSE 8000
# Not urllib, which would send the check to whatever http_proxy names.
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=3); c.request('GET', '/health/ready'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["chronicler", "serve", "--host", "0.0.0.0"]
